import { resultColumns, resultHasHeader } from '../join/columns/columns';
import { outputDelimiterOf } from '../join/inputs/formats';
import { RULES } from '../join/joinTypes';
import { JoinError } from '../join/problem';
import { needsSifting, ruleOf } from '../join/run/rowView';
import type { PagedRun, RowQuery } from '../join/run/run';
import { resultLimit } from '../join/limits';
import { message } from '../messages';
import { delimitedText } from '../tables/formats/delimited/writeText';
import type { Target } from '../tables/output/outputFile';
import { checkOutputFile, writeAsNamed, writeCells } from '../tables/output/writers';
import { siftedCells } from '../engine/results/paging/siftedRows';
import type { Shuffled } from '../engine/results/shuffled';
import type { Task } from '../engine/runtime/task';
import { marked, saveOutput } from './saveOutput';

/** Writes the rows that the Result tab shows, in the order that it shows them. */
export async function saveShown(
  { shuffled, run }: { shuffled: Shuffled; run: PagedRun },
  query: RowQuery,
  target: Target,
  task: Task,
  maxRows?: number,
): Promise<void> {
  const format = await checkOutputFile(target);
  const { tables, tally } = shuffled;
  const { total: rowCount } = await run.rows(query, { offset: 0, limit: 0 });
  const limit = maxRows ?? resultLimit(tally.sides.left.records + tally.sides.right.records);
  if (rowCount > limit) throw new JoinError(message('resultTooLarge', { rows: rowCount, limit }));

  const columns = resultColumns(shuffled, query);
  const form = { columns, header: resultHasHeader(shuffled, query), inferTypes: query.inferTypes };
  if (!needsSifting(query) && query.key === undefined) {
    const output = { ...form, rule: ruleOf(query), order: query.order };
    return saveOutput(shuffled, output, target, task);
  }

  if (format === 'csv' || format === 'tsv') {
    const delimiter = outputDelimiterOf(target.path);
    const text = async function* () {
      if (form.header) yield delimitedText([columns.map(({ name }) => name)], delimiter);
      for await (const rows of siftedCells(shuffled, query, rowCount, task)) yield delimitedText(rows, delimiter);
    };
    return writeAsNamed(target, marked(shuffled, text()));
  }
  return writeCells(target, format, {
    ...form,
    tables,
    rule: RULES[query.type],
    rowCount,
    batches: () => siftedCells(shuffled, query, rowCount, task),
    async *survey(wanted) {
      const places = wanted.map((column) => columns.indexOf(column));
      for await (const rows of siftedCells(shuffled, { ...query, order: 'key', sort: undefined }, rowCount, task))
        yield rows.map((row) => places.map((place) => row[place]!));
    },
  });
}
