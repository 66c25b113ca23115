import type { Schema } from '../columns/columns';
import type { KeyPart, Quoting } from '../description';
import type { Both } from '../sides';
import type { TableFormat } from './formats';
import type { Cell } from '../keys/keys';
import type { MatchRule } from '../keys/matching';

/** How delimited text was read. */
export interface TextForm {
  delimiter: string;
  quote: Quoting;
  encoding: string;
}

/** How an input was read. Each field is there when the format has it. */
export interface Form extends Partial<TextForm> {
  sheet?: string;
  sheets?: string[];
  /** The one that was read of several that the source holds, and them all. */
  table?: string;
  tables?: string[];
  /** Some cell of the first rows is in quotes. */
  hasQuotedCells?: boolean;
  /** Lines above the header or the first record that were passed over, titles included. */
  skip?: number;
  gzip?: boolean;
  archive?: 'zip' | 'zstd';
  /** The number of files, for a folder or a glob. */
  parts?: number;
}

export interface TableInfo extends Schema {
  /** The result of a join has none. */
  format?: TableFormat;
  form: Form;
  bytes: number;
  /** It is larger than its sample, and its server cannot say by how much. */
  isSizeUnknown?: boolean;
  /** It is in HDFS, and Hadoop's mappers read it there. */
  isInPlace?: boolean;
  /** The first few records, with long cells cut short. */
  firstRows: Cell[][];
}

/** What figures rest on: every value, a sample drawn from all the rows, or only a table's first rows. */
export type Basis = 'all' | 'sample' | 'start';

/** How a join on some key would turn out. */
export interface KeyProspects {
  /** The share of each side's rows that would find a partner. */
  matchRate: Both<number>;
  /** Of an inner join. */
  rows: number;
  basis: Basis;
  /** Why it is not to be used unasked: a value repeats on both sides, or any two runs of numbers would agree so. */
  doubt?: 'many-to-many' | 'chance';
  /** In a chain, the earlier input that the figures are of, in place of the result so far. */
  measuredOn?: string;
}

export interface KeyCandidate extends KeyProspects {
  on: KeyPart[];
  /** The rules that it needs, if its columns agree only under some. */
  match?: MatchRule[];
  score: number;
  /** It pairs no rows that the best candidate does not, so choosing between them is no dilemma. */
  agreesWithBest?: boolean;
}

/** What can be said of two inputs from a sample, before any run. */
export interface Preview {
  tables: Both<TableInfo>;
  candidates: KeyCandidate[];
  /** The candidate that is safe to use unasked, if any is. */
  guess?: KeyCandidate;
}
