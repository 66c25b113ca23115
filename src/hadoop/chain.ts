import type { KeyedTables } from '../join/columns/columns';
import type { Join, Step } from '../join/description';
import { keyingOf, type KeyColumn } from '../join/keys/keying';
import type { TableInfo } from '../join/inputs/preview';
import type { Both } from '../join/sides';
import type { Table } from '../tables/table';

/** One join of two tables, which Hadoop runs by itself. */
export interface HadoopStep extends KeyedTables {
  tables: Both<TableInfo>;
  join: Step;
}

/** A join as Hadoop takes it. One of two tables is a chain of one step. */
export interface HadoopChain {
  join: Join;
  inputs: Table[];
  steps: HadoopStep[];
}

export interface KeyedInput<Known = Table> {
  table: Known;
  key: KeyColumn[];
}

/** The step that reads an input. Both count from 0. */
export const stepReading = (input: number): number => Math.max(0, input - 1);

export function keyedInputs({ inputs, steps }: HadoopChain): KeyedInput[] {
  return inputs.map((table, n) => {
    const step = steps[stepReading(n)]!;
    return { table, key: keyingOf(step, step.join)[n === 0 ? 'left' : 'right'] };
  });
}

/** How a step writes for the next: as an imported table, in which NULL is not empty text. */
export const HANDED_ON = { delimiter: ',', marksNulls: true };
