import type { KeyedTables, ResultColumn } from '../join/columns/columns';
import type { GroupSize, JoinType } from '../join/joinTypes';
import type { Cell, Key } from '../join/keys/keys';
import { MIB } from '../join/limits';
import type { SourceRecord } from '../join/run/run';
import type { Both } from '../join/sides';

export const LAB_LIMITS = {
  /** In each input. */
  records: 10_000,
  /** In the result. */
  rows: 100_000,
  /** Of the inputs, and of the result. */
  bytes: 32 * MIB,
  sourceBytes: MIB,
  /** For all of an answer's runs together. */
  seconds: 5,
  memoryBytes: 256 * MIB,
};

export interface LabRecord extends SourceRecord {
  /** Its place in the exercise's groups. */
  group: number;
}

export interface WantedGroup extends GroupSize {
  key: Key;
  rows: Cell[][];
}

/** A join to be written by hand: its records, and the rows that the engine made of them. It is plain data. */
export interface Exercise extends KeyedTables {
  type: JoinType;
  reducers: number;
  columns: ResultColumn[];
  /** What `map` is told that each input is called. The two always differ. */
  files: Both<string>;
  records: Both<LabRecord[]>;
  groups: WantedGroup[];
}

/** What an exercise asks, without its data. */
export type Brief = Omit<Exercise, 'records' | 'groups'>;

export const briefOf = ({ records, groups, ...brief }: Exercise): Brief => brief;

/** What an exported page needs for its lab. `interpreter` is the script of the sandbox's thread. */
export interface LabPage {
  exercise: Exercise;
  interpreter: string;
}

export const allRecords = ({ records }: Exercise): LabRecord[] => [...records.left, ...records.right];

export const wantedRows = ({ groups }: Exercise): Cell[][] => groups.flatMap(({ rows }) => rows);

export const textLength = (rows: Cell[][]): number =>
  rows.reduce((sum, cells) => cells.reduce((length, cell) => length + (cell?.length ?? 0) + 1, sum), 0);

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Name>(items: Iterable<Item>, nameOf: (item: Item) => Name): Map<Name, Item[]> {
  const groups = new Map<Name, Item[]>();
  for (const item of items) {
    const name = nameOf(item);
    if (!groups.get(name)?.push(item)) groups.set(name, [item]);
  }
  return groups;
}
