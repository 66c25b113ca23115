import type { Schema } from './columns';
import type { Both, KeyPart } from './description';

/** How a file was read. */
export interface TextForm {
  delimiter: string;
  quote: boolean;
  encoding: string;
}

export interface TableInfo extends Schema {
  form: TextForm;
  bytes: number;
}

export interface KeyCandidate {
  on: KeyPart[];
  /** The share of each side's sampled rows that would find a partner. */
  matchRate: Both<number>;
  score: number;
}

/** What can be said of two inputs from a sample, before any run. */
export interface Preview {
  tables: Both<TableInfo>;
  candidates: KeyCandidate[];
}
