import { outputDelimiterOf, type OutputFormat } from '../join/formats';
import { writePartFiles, type Target } from '../tables/output/outputFile';
import { cellPieces, checkOutputFile, checkRejectsFile, writeAsNamed, writeCells } from '../tables/output/writers';
import type { JoinedRows } from '../tables/typing/typedResult';
import { rowsOf, type Output } from '../engine/results/output';
import { Rejects } from '../engine/results/rejects';
import { reduceToCells, reduceToText } from '../engine/results/rows';
import type { Shuffled } from '../engine/results/shuffled';
import { shareOf, type Task } from '../engine/runtime/task';

/** Writes one file, in the format that its extension names. `delimiter` is for delimited text only. */
export async function saveOutput(
  run: Shuffled,
  output: Output,
  target: Target,
  task: Task,
  delimiter = outputDelimiterOf(target.path),
): Promise<void> {
  const format = await checkOutputFile(target);
  if (format === 'csv' || format === 'tsv')
    return writeAsNamed(target, marked(run, reduceToText(run, output, delimiter, task)));
  return writeCells(target, format, joinedRows(run, output, task));
}

/** A result for standard output. */
export function outputPieces(run: Shuffled, output: Output, format: OutputFormat, task: Task, delimiter?: string) {
  if (format !== 'csv' && format !== 'tsv') return cellPieces('stdout', format, joinedRows(run, output, task));
  return reduceToText(run, output, delimiter ?? outputDelimiterOf(`.${format}`), task);
}

function joinedRows(run: Shuffled, output: Output, task: Task): JoinedRows {
  return {
    ...output,
    tables: run.tables,
    rowCount: rowsOf(output),
    batches: () => reduceToCells(run, output, task),
    survey: (columns) => reduceToCells(run, { ...output, columns, order: 'key' }, task),
  };
}

async function* marked({ wantsBom }: Shuffled, text: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) {
  if (wantsBom) yield '\ufeff';
  yield* text;
}

/** Writes each reducer's rows to a file of its own. They are in key order, whatever `output.order` says. */
export async function saveParts(
  run: Shuffled,
  output: Output,
  target: Target,
  task: Task,
  delimiter = ',',
): Promise<void> {
  const { groups } = run;
  const parts = Array.from({ length: groups.reducers }, (_, reducer) => {
    const segments = output.segments.filter((segment) => groups.reducerOf(segment) === reducer);
    const part: Output = { ...output, segments, order: 'key', header: false };
    return reduceToText(run, part, delimiter, shareOf(task, reducer, groups.reducers));
  });
  await writePartFiles(target, parts);
}

export async function saveRejects(steps: Shuffled[], target: Target): Promise<void> {
  await checkRejectsFile(target);
  await writeAsNamed(target, marked(steps.at(-1)!, Rejects.csv(steps.map(({ rejects }) => rejects))));
}
