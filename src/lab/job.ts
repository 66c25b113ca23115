// All that a student's module did, before it is marked.
import type { Cell } from '../join/keys/keys';
import type { Remark } from './attempt';
import type { LabRecord } from './exercise';

export interface Pair {
  record: LabRecord;
  /** Its place among the pairs of its record. */
  nth: number;
  key: string;
  /** The value. */
  json: string;
}

/** The pairs under one of the student's keys, which need not be one of the join's. */
export interface KeyGroup {
  key: string;
  hash: number;
  reducer: number;
  pairs: Pair[];
}

export interface Reduced extends KeyGroup {
  rows: { cells: Cell[]; taken: number }[];
  taken: number;
  /** It walked the values twice, or took them for an array. */
  misread: boolean;
  threw: boolean;
}

export interface Job {
  pairs: Pair[];
  /** From loading and mapping. */
  remarks: Remark[];
  /** The reducers' work, once for each order of the values. */
  runs: { calls: Reduced[]; remarks: Remark[] }[];
  fault?: Remark;
}
