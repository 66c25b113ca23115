import type { KeyedTables } from '../../join/columns/columns';
import type { Changes } from '../../join/diff/changes';
import type { GroupSize } from '../../join/joinTypes';
import type { Key } from '../../join/keys/keys';
import type { TableInfo } from '../../join/inputs/preview';
import type { Finding } from '../../join/problem';
import type { Both, Side } from '../../join/sides';
import type { Tally } from '../intermediate/tally';
import type { RowRequest } from '../phases/reducePhase';
import type { Counters, Stages } from '../phases/stages';
import type { OnDone, Task } from '../runtime/task';
import type { Engine } from '../tasks';
import type { Rejects } from '../intermediate/rejects';

/** A file's name and its rows, which must be read before the next is asked for. */
export type Part = [name: string, rows: AsyncIterable<Uint8Array>];

/** A join under any strategy, ready to give its rows as often as asked, until its workspace is closed. */
export interface Joined extends KeyedTables {
  workspace: Engine;
  tables: Both<TableInfo>;
  wantsBom: boolean;
  /** About how much is read to make the rows. */
  bytes: number;
  /** Set where rows are made as an input is read, so that counting them takes a pass: the most that one record has. */
  mostPartners?: number;
  /** A piece is good until the next is asked for. */
  rows(request: RowRequest, onDone: OnDone): AsyncIterable<Uint8Array>;
  /** The same rows, as the tasks that make them write them. */
  parts(request: Omit<RowRequest, 'order'>, onDone: OnDone): AsyncIterable<Part> | Iterable<Part>;
  /** It costs nothing once all the rows have been read. */
  account(task?: Task): Promise<Account>;
}

/** What became of a join's records. */
export interface Account extends KeyedTables {
  tables: Both<TableInfo>;
  tally: Tally;
  groups: NamedGroups;
  stages: Stages;
  counters: Counters;
  blankRows: Both<number>;
  /** The left input's and the right's. */
  rejects: Rejects[];
  findings: Finding[];
  /** Only in a diff. */
  changes?: Changes;
}

export interface LinePlace {
  line?: number;
  part?: string;
}

/** The groups that a tally names, and that of the records with no key. */
export interface NamedGroups {
  size(group: number): GroupSize;
  key(group: number): Key;
  find(key: Key): number | undefined;
  /** Where the nth record of one side stands in its file, if that is known. */
  origin(group: number, side: Side, n: number): LinePlace;
}
