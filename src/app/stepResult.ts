import { columnsNeeded, checkedOutput } from '../engine/results/output';
import { resultTable } from '../engine/results/rows';
import type { Joined } from '../engine/results/joined';
import type { Task } from '../engine/runtime/task';
import { resultColumns, type KeyedTables } from '../join/columns/columns';
import type { Step } from '../join/description';
import type { Cell } from '../join/keys/keys';
import { resultSchema } from '../join/columns/origins';
import type { Both } from '../join/sides';
import { BatchReader } from '../kernel/batch';
import { CellReading } from '../tables/cellReading';
import type { Table } from '../tables/table';

const SAMPLE_ROWS = 1000;

/** A finished step as the next one's left table. Its records go from its reducers to those mappers, never as text. */
export async function stepResult(run: Joined, step: Step, { signal }: Task, maxRows?: number): Promise<Table> {
  const output = await checkedOutput(run, step, { signal }, maxRows);
  const table = resultTable(run, output, { signal });
  const sample = await firstRows(resultTable(run, { ...output, order: 'key' }, { signal }));
  return { ...table, info: { ...table.info, ...resultSchema(run, step) }, sample };
}

async function firstRows(table: Table): Promise<Cell[][]> {
  for await (const batch of new CellReading(table).packedBatches()) {
    const rows: Cell[][] = [];
    for (const reader = new BatchReader(batch); rows.length < SAMPLE_ROWS && reader.nextRecord();)
      rows.push(reader.cells());
    return rows;
  }
  return [];
}

/** For each step, the columns of its two tables that the last step's result is made from. */
export function columnsOfSteps(steps: { step: Step; keyed: KeyedTables }[]): Both<number[]>[] {
  return steps.reduceRight<Both<number[]>[]>((later, { step, keyed }) => {
    const columns = resultColumns(keyed, step);
    const select = later[0]?.left
      .map((n) => columns[n]!)
      .map(({ side, index }) => ({ side, column: keyed.tables[side].columns[index]! }));
    return [columnsNeeded(keyed, { ...step, select: select ?? step.select }), ...later];
  }, []);
}
