// What threads do in a salted join.
import type { Side } from '../../join/sides';
import { storePiles, type Pile } from '../intermediate/piles';
import type { Reducible } from '../intermediate/segment';
import type { Tools } from '../runtime/tools';
import { fetchRecords } from '../shuffle';

export interface SaltTask {
  segment: Reducible;
  side: Side;
  /** Among that side's records in the segment. */
  from: number;
  to: number;
  salts: number;
}

/** Deals a stretch of one key's records over its salts. The first pile has the stretch's first record. */
export const dealSalts = (tools: Tools, { segment, side, from, to, salts }: SaltTask): Pile[] =>
  storePiles(tools, fetchRecords(tools, segment, side, from, to), to - from, salts);
