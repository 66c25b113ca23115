// A finished join's rows: as text, as cells, or as a table that another join can read.
import type { Cell } from '../../join/keys/keys';
import { MIB } from '../../join/limits';
import { resultType } from '../../join/columns/origins';
import { BatchReader } from '../../kernel/batch';
import type { Spelling } from '../../kernel/rows';
import { CellReading } from '../../tables/cellReading';
import { delimitedText, spellingFor } from '../../tables/formats/delimited/writeText';
import { batchCut } from '../../tables/packRows';
import type { Table } from '../../tables/table';
import { layoutsOf } from '../intermediate/layouts';
import { checkpoint, pause, type OnDone, type Task } from '../runtime/task';
import type { Joined, Part } from './joined';
import type { Output } from './output';

/** Larger batches of cells would outlive the young generation, and grow the heap. */
const CELL_BATCH_BYTES = MIB / 16;

const requestFor = (output: Output, spelling: Spelling) => ({
  ...output,
  layouts: layoutsOf(output.columns),
  spelling,
});

/** Delimited text, header and all. A piece is good until the next is asked for. */
export async function* reduceToText(run: Joined, output: Output, delimiter: string, task: Task) {
  if (output.header) yield delimitedText([output.columns.map(({ name }) => name)], delimiter);
  yield* run.rows(requestFor(output, spellingFor(delimiter)), (share) => checkpoint(task, 'reduce', share, run.bytes));
  // The workers end while the file is being synced.
  if (output.isLast) void run.workspace.rest();
}

/** The same without the header, as the tasks that make the rows write them. */
export const reduceToParts = (
  run: Joined,
  output: Output,
  delimiter: string,
  task: Task,
): AsyncIterable<Part> | Iterable<Part> =>
  run.parts(requestFor(output, spellingFor(delimiter)), (share) => checkpoint(task, 'reduce', share, run.bytes));

/** Without the header. The batches depend on nothing but the rows, and may be read twice. */
export async function* reduceToCells(run: Joined, output: Output, task: Task): AsyncGenerator<Cell[][]> {
  // JSON spells out every name in every row, and each cell is an object until it is written.
  const overhead = output.columns.reduce((sum, { name }) => sum + name.length + 16, 0);
  let rows: Cell[][] = [];
  let size = 0;
  for await (const batch of new CellReading(resultTable(run, output, task)).packedBatches()) {
    for (const reader = new BatchReader(batch); reader.nextRecord();) {
      const start = reader.next;
      rows.push(reader.cells());
      if ((size += reader.next - start + overhead) < CELL_BATCH_BYTES) continue;
      yield rows;
      [rows, size] = [[], 0];
      await pause(task);
    }
  }
  yield rows;
}

/** Its rows are reduced whenever it is read, so it has no sample, and lasts as long as the run's workspace. */
export function resultTable(run: Joined, output: Output, task: Task): Table {
  const name = `${run.tables.left.name} ⋈ ${run.tables.right.name}`;
  const { bytes } = run;
  const columns = output.columns.map((column) => column.name);
  const types = output.columns.map((column) => resultType(run, column));
  return {
    info: { name, columns, types, hasHeader: output.header, form: {}, bytes, firstRows: [] },
    sample: [],
    wantsBom: run.wantsBom,
    read: ({ borrow }) => ({
      async *cuts() {
        let bytesRead = 0;
        const onDone: OnDone = (share) => {
          bytesRead = Math.round(share * bytes);
          return checkpoint(task, 'reduce', share, bytes);
        };
        for await (const batch of run.rows(requestFor({ ...output, isLast: false }, 'batch'), onDone)) {
          yield batchCut(batch, borrow, { bytesRead });
        }
      },
      report: () => ({ blankRows: 0, findings: [] }),
    }),
  };
}
