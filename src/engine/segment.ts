// The last merge moves no record. It notes where each key group's records lie in the sorted runs, as pieces:
// a piece is some neighbouring records of one block. So a group of any size takes little room, and is never held.
import type { Side } from '../join/description';
import type { GroupSize, Rule } from '../join/joinTypes';
import { RecordView } from '../tables/records';
import type { BlockCache } from './sorting/blockCache';
import { EntryReader } from './sorting/entry';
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
  /** Float64: each block's run, address and length. */
  blocks: Extent;
}

/** Reads a segment. Each part is loaded when it is first needed. */
export class SegmentReader {
  readonly sizes: Uint32Array;
  private loadedKeys?: { bytes: Buffer; bounds: Uint32Array };
  private loadedPlaces?: Places;

  constructor(
    private readonly store: Store,
    readonly segment: Segment,
  ) {
    this.sizes = store.getUint32s(segment.sizes);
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

/** Reaches one side's records in key groups. The one after the last costs least. */
export class RecordCursor {
  readonly entry = new EntryReader();
  readonly record: RecordView;
  private readonly column: number;
  private places?: Places;
  private group = -1;
  private n = -1;
  private piece = 0;
  private leftInPiece = 0;

  constructor(
    side: Side,
    width: number,
    private readonly blocks: BlockCache,
  ) {
    this.column = side === 'left' ? 0 : 1;
    this.record = new RecordView(width);
  }

  /** Loads a group's nth record into `record`, and its origin into `entry`. */
  load(places: Places, group: number, n: number): void {
    if (n === this.n && group === this.group && places === this.places) return;
    if (n !== this.n + 1 || group !== this.group || places !== this.places) this.seek(places, group, n);
    else if (this.leftInPiece === 0) this.enter(places, this.piece + 1);
    this.n = n;
    this.leftInPiece--;
    const { entry } = this;
    entry.next();
    this.record.load(entry.source, entry.valueStart, entry.end, entry.hasNull);
  }

  private seek(places: Places, group: number, n: number): void {
    const { firstPieces, pieces } = places;
    let piece = firstPieces[2 * group + this.column]!;
    let rest = n;
    for (let count; rest >= (count = pieces[2 * piece + 1]! & 0xffff); piece++) rest -= count;
    this.enter(places, piece);
    for (; rest > 0; rest--, this.leftInPiece--) this.entry.next();
    this.places = places;
    this.group = group;
  }

  private enter({ pieces, blocks }: Places, piece: number): void {
    const block = 3 * pieces[2 * piece]!;
    const offsetAndCount = pieces[2 * piece + 1]!;
    this.entry.source = this.blocks.get(blocks[block]! | 0, blocks[block + 1]!, blocks[block + 2]!);
    this.entry.end = offsetAndCount >>> 16;
    this.leftInPiece = offsetAndCount & 0xffff;
    this.piece = piece;
  }
}
