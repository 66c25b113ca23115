import type { JoinType } from './joinTypes';

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];
export type Both<T> = Record<Side, T>;

export const both = <T>(make: (side: Side) => T): Both<T> => ({ left: make('left'), right: make('right') });
export const opposite = (side: Side): Side => (side === 'left' ? 'right' : 'left');

/** A column's name, or its position counted from 1. */
export type ColumnRef = string;
export type KeyPart = Both<ColumnRef>;

export interface ColumnChoice {
  side: Side;
  column: ColumnRef;
}

/** A file, and any part of its form that the user has stated. The rest is detected. */
export interface Input {
  path: string;
  header?: boolean;
  /** One character, or empty for a file with a single column. */
  delimiter?: string;
  quote?: boolean;
  encoding?: string;
  /** Lines to pass over at the top. */
  skip?: number;
}

/** What decides the key groups. A change here maps and shuffles again. */
export interface Job extends Both<Input> {
  /** Empty until a key is chosen. */
  on: KeyPart[];
  reducers: number;
}

export const ROW_ORDERS = ['key', 'left'] as const;

/** What the reducers make of the key groups. A change here costs nothing. */
export interface ResultOptions {
  type: JoinType;
  order: (typeof ROW_ORDERS)[number];
  select?: ColumnChoice[];
}

/** The one description of a join: the CLI parses it, the panel edits it and `.join.json` stores it. */
export interface Join extends Job, ResultOptions {}

export function newJoin(left: Input, right: Input): Join {
  return { left, right, on: [], reducers: 1, type: 'inner', order: 'key' };
}

export const jobOf = ({ left, right, on, reducers }: Job): Job => ({ left, right, on, reducers });

export function swapSides(join: Join): Join {
  return {
    ...join,
    left: join.right,
    right: join.left,
    on: join.on.map((part) => ({ left: part.right, right: part.left })),
    select: join.select?.map(({ side, column }) => ({ side: opposite(side), column })),
  };
}
