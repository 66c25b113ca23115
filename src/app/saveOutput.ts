import { outputDelimiterOf, type OutputFormat } from '../join/inputs/formats';
import { writePartFiles, type Target } from '../tables/output/outputFile';
import { cellPieces, checkOutputFile, checkRejectsFile, writeAsNamed, writeCells } from '../tables/output/writers';
import type { JoinedRows } from '../tables/typing/typedResult';
import { rowsIn } from '../engine/intermediate/segment';
import type { Joined } from '../engine/results/joined';
import type { Output } from '../engine/results/output';
import { Rejects } from '../engine/intermediate/rejects';
import { reduceToCells, reduceToParts, reduceToText } from '../engine/results/rows';
import type { Task } from '../engine/runtime/task';

/** Writes one file, in the format that its extension names. `delimiter` is for delimited text only. */
export async function saveOutput(
  run: Joined,
  output: Output,
  target: Target,
  task: Task,
  delimiter = outputDelimiterOf(target.path),
): Promise<void> {
  const format = await checkOutputFile(target);
  if (format === 'csv' || format === 'tsv')
    return writeAsNamed(target, marked(run, reduceToText(run, output, delimiter, task)));
  return writeCells(target, format, await joinedRows(run, output, task));
}

/** A result for standard output. */
export async function* outputPieces(run: Joined, output: Output, format: OutputFormat, task: Task, delimiter?: string) {
  if (format !== 'csv' && format !== 'tsv') yield* cellPieces('stdout', format, await joinedRows(run, output, task));
  else yield* reduceToText(run, output, delimiter ?? outputDelimiterOf(`.${format}`), task);
}

async function joinedRows(run: Joined, output: Output, task: Task): Promise<JoinedRows> {
  return {
    ...output,
    tables: run.tables,
    rowCount: rowsIn((await run.account(task)).tally.volume, output.rule),
    batches: () => reduceToCells(run, output, task),
    survey: (columns) => reduceToCells(run, { ...output, columns, order: 'key' }, task),
  };
}

export async function* marked({ wantsBom }: Joined, text: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) {
  if (wantsBom) yield '\ufeff';
  yield* text;
}

/** Writes each task's rows to a file of its own. They are in the task's order, whatever `output.order` says. */
export async function saveParts(
  run: Joined,
  output: Output,
  target: Target,
  task: Task,
  delimiter = ',',
): Promise<void> {
  await writePartFiles(target, reduceToParts(run, output, delimiter, task));
}

export async function saveRejects(steps: Joined[], target: Target): Promise<void> {
  await checkRejectsFile(target);
  const accounts = await Promise.all(steps.map((step) => step.account()));
  await writeAsNamed(target, marked(steps.at(-1)!, Rejects.csv(accounts.flatMap(({ rejects }) => rejects))));
}
