import { mirroredSign, type Comparing } from './keys/comparisons';
import { claimedFormat } from './inputs/formats';
import type { JoinType } from './joinTypes';
import { mirroredRule, type Matching } from './keys/matching';
import type { Lesson } from './saved/notes';
import { opposite, SIDES, type Both, type Side } from './sides';
import type { StrategyOptions } from './strategies/strategies';

/** A column's name, or its position counted from 1. */
export type ColumnRef = string;
export interface KeyPart extends Both<ColumnRef>, Comparing {}

export interface ColumnChoice {
  side: Side;
  column: ColumnRef;
  /** Its name in the result, in place of its own. */
  as?: string;
}

/** The separator that stands for any run of spaces. */
export const SPACES = 'space';

/** What a separator may be: a short text with neither a quote nor a line break. */
export const SEPARATOR = /^[^"\r\n\0]{0,16}$/;

/** Whether quotes enclose cells, or that they do and a backslash escapes what follows it. */
export type Quoting = boolean | 'backslash';

/** A file, a folder, a glob or an address, and any part of its form that the user has stated. The rest is detected. */
export interface Input {
  path: string;
  header?: boolean;
  /** Any text, `SPACES`, or empty for a file with a single column. */
  delimiter?: string;
  quote?: Quoting;
  encoding?: string;
  /** Lines to pass over at the top. */
  skip?: number;
  /** A workbook's sheet, by name or by position from 1. */
  sheet?: string;
  /** One of several in the source: a SQLite table, the path to an array in JSON, or a file in a zip. */
  table?: string;
  /** Every field of JSON's nested objects is a column, such as `user.id`. */
  flatten?: boolean;
}

export interface LeftInput extends Input {
  /** In a chain, the step whose result this is. The path is then only a name for it. */
  step?: Step;
}

/** The text of open editors that differs from the disk, by path. */
export type UnsavedTexts = Record<string, string>;

/** How often a key may occur on the left and on the right: once, or many times. */
export const EXPECTATIONS = ['1:1', '1:m', 'm:1'] as const;
export type Expectation = (typeof EXPECTATIONS)[number];

/** The sides on which no key may repeat. */
export const uniqueSides = (expect?: Expectation): Side[] =>
  SIDES.filter((_, index) => expect?.split(':')[index] === '1');

export interface DiffOptions {
  /** Columns that are written, but not compared. */
  ignore?: ColumnRef[];
}

/** What decides the key groups. A change here maps and shuffles again. */
export interface Job extends Matching {
  left: LeftInput;
  right: Input;
  /** Empty until a key is chosen. */
  on: KeyPart[];
  reducers: number;
  /** How many splits each input is cut into. Left out, one for every few megabytes. */
  mappers?: number;
  /** Stops the join when a key repeats on a side marked 1. */
  expect?: Expectation;
  /** Rows with too many cells are left out and counted, where they would stop the join. */
  setAside?: boolean;
  /** Columns chosen for the result. A field inside a JSON object is a column only when something names it. */
  chosenRefs?: ColumnRef[];
  /** The inputs are the old and the new version of one table, and the result is what changed. */
  diff?: DiffOptions;
}

export const ROW_ORDERS = ['key', 'left'] as const;

/** What the reducers make of the key groups. A change here keeps the groups. */
export interface ResultOptions extends StrategyOptions {
  type: JoinType;
  order: (typeof ROW_ORDERS)[number];
  select?: ColumnChoice[];
  /** Adds a last column that says which sides each row came from. */
  indicator?: boolean;
  /** Each side's key stays in its own column, and is not filled from the other. */
  keepKeys?: boolean;
  /** Columns from delimited text get the types that their values show, in Parquet and JSON. */
  inferTypes?: boolean;
}

/** How the animation tells the join. No row depends on these. */
export interface PictureOptions {
  /** The tag joins the sort key, so the right side arrives first and only it is buffered. */
  secondarySort?: boolean;
  /** The column that a side's records show. Left out, the one that best tells them apart. */
  shownColumns?: Partial<Both<ColumnRef>>;
}

/** One join of a chain. */
export interface Step extends Job, ResultOptions {}

/** The one description of a join: the CLI parses it, the panel edits it and `.join.json` stores it. */
export interface Join extends Job, ResultOptions, Lesson, PictureOptions {}

/** The files and tables that are read, in the order that they are joined. */
export const inputsOf = ({ left, right }: Pick<Job, Side>): Input[] => [
  ...(left.step ? inputsOf(left.step) : [left]),
  right,
];

export function newJoin(left: Input, right: Input): Join {
  return { left, right, on: [], reducers: 1, type: 'inner', order: 'key' };
}

export function jobOf(join: Job & Pick<ResultOptions, 'select'>): Job {
  const { left, right, on, reducers, mappers, match, nulls, pairs, expect, setAside, diff, select = [] } = join;
  const job = { left, right, on, reducers, mappers, match, nulls, pairs, expect, setAside, diff };
  const mayBeNested = ({ side, column }: ColumnChoice): boolean =>
    column.includes('.') && !join[side].flatten && claimedFormat(join[side].path) === 'json';
  const chosenRefs = select.filter(mayBeNested).map(({ column }) => column);
  return chosenRefs.length > 0 ? { ...job, chosenRefs } : job;
}

export function resultOptionsOf({
  type,
  order,
  select,
  indicator,
  keepKeys,
  inferTypes,
  strategy,
  bloomBits,
  salt,
}: ResultOptions): ResultOptions {
  return { type, order, select, indicator, keepKeys, inferTypes, strategy, bloomBits, salt };
}

const MIRRORED = { '1:1': '1:1', '1:m': 'm:1', 'm:1': '1:m' } as const;

export const mirroredPart = (part: KeyPart): KeyPart => ({
  ...part,
  left: part.right,
  right: part.left,
  ...(part.sign && { sign: mirroredSign(part.sign) }),
});

export function swapSides(join: Join): Join {
  return {
    ...join,
    left: join.right,
    right: join.left,
    on: join.on.map(mirroredPart),
    match: join.match?.map(mirroredRule),
    pairs: join.pairs?.map((pair) => ({ ...pair, left: pair.right, right: pair.left })),
    expect: join.expect && MIRRORED[join.expect],
    shownColumns: join.shownColumns && { left: join.shownColumns.right, right: join.shownColumns.left },
    select: join.select?.map((choice) => ({ ...choice, side: opposite(choice.side) })),
  };
}
