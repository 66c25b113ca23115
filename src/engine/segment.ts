// The last merge moves no record. It notes where each key group's records lie in the sorted runs, as pieces:
// a piece is some neighbouring records of one block. So a group of any size takes little room, and is never held.
import type { GroupSize, Rule } from '../join/joinTypes';
import type { Extent, Store } from './store';

/** Counts from which the rows of some key groups follow, under any rule. */
export interface Volume {
  pairs: number;
  matchedLeft: number;
  leftOnly: number;
  rightOnly: number;
}

export const emptyVolume = (): Volume => ({ pairs: 0, matchedLeft: 0, leftOnly: 0, rightOnly: 0 });

export function rowsIn({ pairs, matchedLeft, leftOnly, rightOnly }: Volume, { matched, unmatched }: Rule): number {
  const matchedRows = matched === 'pairs' ? pairs : matched === 'left once' ? matchedLeft : 0;
  return matchedRows + (unmatched.left ? leftOnly : 0) + (unmatched.right ? rightOnly : 0);
}

/** A stretch of neighbouring key groups of one partition, kept in the store. */
export interface Segment {
  partition: number;
  /** It is the one group of the records that have no key. */
  keyless: boolean;
  groups: number;
  volume: Volume;
  /** Uint32: each group's left and right count. */
  sizes: Extent;
  /** The keys back to back, and Uint32 bounds between them. */
  keys: Extent;
  keyBounds: Extent;
  /** Uint32: each group's first left and first right piece. */
  firstPieces: Extent;
  /** Uint32: each piece's block, and then its offset times 2¹⁶ plus its count. */
  pieces: Extent;
  /** Float64: see `BLOCK`. */
  blocks: Extent;
  /** The room that its blocks' slots take. */
  slotBytes: number;
  /** The first spill file that it needs or, once the shuffle is over, that any from here on does. */
  firstFile: number;
}

/** What is listed of a block. Those of one run have the same slot in the heap, and count rows from the same one. */
export const BLOCK = { address: 0, length: 1, slot: 2, firstRow: 3, numbers: 4 };

/** Reads a segment. Each part is loaded when it is first needed. */
export class SegmentReader {
  private loadedSizes?: Uint32Array;
  private loadedKeys?: { bytes: Buffer; bounds: Uint32Array };
  private loadedPlaces?: Places;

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

  get places(): Places {
    const { store, segment } = this;
    return (this.loadedPlaces ??= {
      firstPieces: store.getUint32s(segment.firstPieces),
      pieces: store.getUint32s(segment.pieces),
      blocks: store.getFloat64s(segment.blocks),
    });
  }

  size(group: number): GroupSize {
    return { left: this.sizes[2 * group]!, right: this.sizes[2 * group + 1]!, keyless: this.segment.keyless };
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

export interface Places {
  firstPieces: Uint32Array;
  pieces: Uint32Array;
  blocks: Float64Array;
}
