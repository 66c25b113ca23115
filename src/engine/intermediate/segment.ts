import type { Both, Side } from '../../join/sides';
import { isMatched, type GroupSize, type Rule } from '../../join/joinTypes';
import type { Extent } from '../runtime/portions';
import type { Store } from '../runtime/store';
import type { Census } from './census';
import { ChangeMarks } from './changeMarks';

/** Counts from which the rows of some key groups follow, under any rule. */
export interface Volume {
  pairs: number;
  matchedLeft: number;
  leftOnly: number;
  rightOnly: number;
  /** In a diff, where `pairs` are the changed groups' rows: the groups in which each shared column changed. */
  changesIn?: number[];
}

export const emptyVolume = (): Volume => ({ pairs: 0, matchedLeft: 0, leftOnly: 0, rightOnly: 0 });

export function volumeOfGroup(size: GroupSize): Volume {
  const { left, right } = size;
  const own = isMatched(size) ? { pairs: left * right, matchedLeft: left } : { leftOnly: left, rightOnly: right };
  return { ...emptyVolume(), ...own };
}

/** Changes `sum`, and returns it. */
export function addVolume(sum: Volume, more: Volume, times = 1): Volume {
  for (const count of ['pairs', 'matchedLeft', 'leftOnly', 'rightOnly'] as const) sum[count] += times * more[count];
  return sum;
}

export function rowsIn(volume: Volume, { matched, unmatched, changedIn }: Rule): number {
  const { matchedLeft, leftOnly, rightOnly, changesIn } = volume;
  const pairs = changedIn === undefined ? volume.pairs : 2 * (changesIn?.[changedIn] ?? 0);
  const matchedRows = matched === 'pairs' ? pairs : matched === 'left once' ? matchedLeft : 0;
  return matchedRows + (unmatched.left ? leftOnly : 0) + (unmatched.right ? rightOnly : 0);
}

/** Some key groups, with all that it takes to make their rows. */
export interface Reducible {
  /** It is one group, of records that match nothing. */
  keyless: boolean;
  groups: number;
  /** Those that salting has taken elsewhere, in order. The next three leave them out. */
  omitted?: number[];
  volume: Volume;
  records: Both<number>;
  bytes: Both<number>;
  /** What the merge read besides. */
  keyBytes: Both<number>;
  /** A reducer with a lower salt has this side's records too. */
  copied?: Side;
  /** Uint32: each group's left and right count. */
  sizes: Extent;
  /** In a diff, its `ChangeMarks`. */
  marks?: Extent;
  /** The order in which to take records from the slices. */
  pieces: Both<Extent>;
  /** Their records as `Portions`, and Uint32: their first rows. */
  slices: Extent;
  firstRows: Extent;
  /** Where records are compared: a `Sweep`, as JSON. Each group's records are then in the order of their values. */
  sweep?: Extent;
  /** The first spill file that it needs or, once the shuffle is over, that any from here on does. */
  firstFile: number;
}

/** Their sizes, and a 1 for each that has no rows here: it was salted, or a diff finds no change in it. */
export function groupsOf(store: Store, segment: Reducible, { matched, changedIn }: Rule) {
  const sizes = store.getUint32s(segment.sizes);
  const { omitted, marks, groups } = segment;
  if (marks && matched === 'pairs')
    return { sizes, silent: new ChangeMarks(store.get(marks), groups).unchanged(sizes, changedIn) };
  const silent = omitted && new Uint8Array(groups);
  for (const group of omitted ?? []) silent![group] = 1;
  return { sizes, silent };
}

/** The key groups of one range, merged and kept in the store. Their records stay in the mappers' runs. */
export interface Segment extends Reducible {
  partition: number;
  census: Census;
  /** The keys back to back, and Uint32 bounds between them. */
  keys: Extent;
  keyBounds: Extent;
  /** Before a sweep, Uint32: for each left record, how many right ones come before it, if there are any. */
  ends?: Extent;
  /** With a sweep, Float64: each group's left and right records that have a partner, and its pairs. */
  partnered?: Extent;
}

export const PARTNERED_NUMBERS = 3;

/** Reads a segment's groups. Each part is loaded when it is first needed. */
export class SegmentReader {
  private loadedSizes?: Uint32Array;
  private loadedKeys?: { bytes: Buffer; bounds: Uint32Array };
  private loadedPartnered?: Float64Array;
  private loadedMarks?: ChangeMarks;
  private firsts?: Uint32Array;

  constructor(
    private readonly store: Store,
    readonly segment: Segment,
  ) {}

  get sizes(): Uint32Array {
    return (this.loadedSizes ??= this.store.getUint32s(this.segment.sizes));
  }

  get keys(): { bytes: Buffer; bounds: Uint32Array } {
    const { store, segment } = this;
    return (this.loadedKeys ??= { bytes: store.get(segment.keys), bounds: store.getUint32s(segment.keyBounds) });
  }

  size(group: number): GroupSize {
    const { keyless, partnered, marks, groups } = this.segment;
    const size = { left: this.sizes[2 * group]!, right: this.sizes[2 * group + 1]!, keyless };
    if (marks && isMatched(size)) {
      this.loadedMarks ??= new ChangeMarks(this.store.get(marks), groups);
      return { ...size, changedIn: this.loadedMarks.columnsOf(group) };
    }
    if (!partnered) return size;
    const [numbers, at] = [(this.loadedPartnered ??= this.store.getFloat64s(partnered)), PARTNERED_NUMBERS * group];
    return { ...size, partnered: { left: numbers[at]!, right: numbers[at + 1]!, pairs: numbers[at + 2]! } };
  }

  /** How many of a side's records the groups before this one have. */
  recordsBefore(group: number, side: Side): number {
    if (!this.firsts) {
      const { sizes } = this;
      this.firsts = new Uint32Array(sizes.length);
      for (let at = 2; at < sizes.length; at++) this.firsts[at] = this.firsts[at - 2]! + sizes[at - 2]!;
    }
    return this.firsts[2 * group + (side === 'left' ? 0 : 1)]!;
  }

  keyBytes(group: number): Buffer {
    const { bytes, bounds } = this.keys;
    return bytes.subarray(bounds[group], bounds[group + 1]);
  }

  key(group: number): string {
    const { bytes, bounds } = this.keys;
    return bytes.toString('utf8', bounds[group], bounds[group + 1]);
  }
}
