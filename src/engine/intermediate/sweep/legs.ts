// A join that compares lines each group's records up along the first comparison, so that a left record's partners all
// come before it. The line is cut into legs of about half a split, which any thread can take.
import type { Both } from '../../../join/sides';
import type { Extent } from '../../runtime/portions';
import type { Store } from '../../runtime/store';
import type { Pile } from '../piles';
import type { Volume } from '../segment';

/** What is asked of a pair besides the first comparison. */
export interface Conditions {
  closest: boolean;
  /** For each further comparison, whether equal values fail it. */
  strict: boolean[];
}

/** The first so many of a leg's right records, as the further comparisons see them. */
export interface Candidates {
  /** The place of the leg's first right record in its segment. */
  first: number;
  count: number;
  /** Uint32: each one's place in the leg, and its row. */
  entries: Extent;
  /** Each one's further ordinals, and how many bytes those of `count` take. */
  ordinals: Extent;
  bytes: number;
}

/** Some whole groups, or a stretch of one. */
export interface Leg {
  groups: number;
  records: Both<number>;
  /** How many records its segment's earlier legs have. */
  first: Both<number>;
  /** Uint32: each group's left and right count. */
  sizes: Extent;
  /** The records in order: one pile, or none. */
  piles: Both<Pile[]>;
  /** Uint32: where each right record starts in its pile, and then the end. */
  offsets: Extent;
  /** Uint32: for each left record, how many of the leg's right ones come before it. */
  ends: Extent;
  /** The left records' further ordinals. */
  ordinals: Extent;
  /** In a leg of one group they are in the order of the second comparison, and otherwise in their own. */
  own: Candidates;
}

export interface LinkedLeg extends Leg {
  /** JSON: the `Candidates` of earlier legs that may be partners of this one's left records. */
  carried: Extent;
}

export interface CountedLeg extends LinkedLeg {
  /** Uint32: how many partners each left record has. */
  counts: Extent;
  /** A byte for each right record: whether it has any. */
  taken: Extent;
  volume: Volume;
}

/** One segment's legs. It has several only if it is one group. */
export interface Sweep extends Conditions {
  legs: CountedLeg[];
}

export const putJson = (store: Store, value: unknown): Extent => store.put(Buffer.from(JSON.stringify(value)));

export const getJson = (store: Store, extent: Extent): unknown => JSON.parse(store.get(extent).toString());
