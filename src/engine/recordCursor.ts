import type { Side } from '../join/description';
import { Bytes } from '../tables/bytes';
import { RecordView } from '../tables/records';
import { claim, heap } from './heap';
import { BLOCK, type Places, type SegmentReader } from './segment';
import { bodyEnd, HAS_NULL, HEADER, recordEnd } from './sorting/entry';
import type { Store } from './store';

/** Brings a segment's blocks within reach. */
interface BlockSource {
  readonly data: Bytes;
  /** Where in `data` the block starts. */
  reach(places: Places, block: number): number;
}

/** Holds one block of each run in the heap, where the merge held them. It is a task's first claim. */
export class HeapBlocks implements BlockSource {
  private readonly starts: Int32Array;
  private readonly blockInSlot = new Map<number, number>();

  constructor(
    private readonly store: Store,
    { segment, places }: SegmentReader,
  ) {
    claim(segment.slotBytes);
    this.starts = new Int32Array(places.blocks.length / BLOCK.numbers).fill(-1);
  }

  get data(): Bytes {
    return heap.data;
  }

  reach(places: Places, block: number): number {
    if (this.starts[block]! < 0) this.load(places, block);
    return this.starts[block]!;
  }

  private load({ blocks }: Places, block: number): void {
    const at = BLOCK.numbers * block;
    const slot = blocks[at + BLOCK.slot]! | 0;
    this.starts[this.blockInSlot.get(slot) ?? block] = -1;
    this.store.read(blocks[at + BLOCK.address]!, heap.bytes, slot, slot + (blocks[at + BLOCK.length]! | 0));
    this.blockInSlot.set(slot, block);
    this.starts[block] = slot;
  }
}

/** Holds one block, for a reader that lasts longer than a task. */
export class OneBlock implements BlockSource {
  data = new Bytes();
  private address = NaN;

  constructor(private readonly store: Store) {}

  reach({ blocks }: Places, block: number): number {
    const address = blocks[BLOCK.numbers * block + BLOCK.address]!;
    const length = blocks[BLOCK.numbers * block + BLOCK.length]!;
    if (address !== this.address) this.data = new Bytes(this.store.get({ address, length }));
    this.address = address;
    return 0;
  }
}

/** Reaches one side's records in key groups. The one after the last costs least. */
export class RecordCursor {
  readonly record: RecordView;
  /** The entry that it stands on. */
  body = 0;
  shape = 0;
  private readonly column: number = 0;
  private places?: Places;
  private group = -1;
  private n = -1;
  private piece = 0;
  private leftInPiece = 0;

  constructor(
    side: Side,
    width: number,
    private readonly blocks: BlockSource,
  ) {
    this.column = side === 'left' ? 0 : 1;
    this.record = new RecordView(width);
  }

  /** The record's place among those of its input. */
  get row(): number {
    const { blocks, pieces } = this.places!;
    return blocks[BLOCK.numbers * pieces[2 * this.piece]! + BLOCK.firstRow]! + this.inHeader(HEADER.row);
  }

  /** Within its split, or 0 where the source has no lines. */
  get line(): number {
    return this.inHeader(HEADER.line);
  }

  /** Goes to a group's nth record. It stays where it is for -1. */
  moveTo(places: Places, group: number, n: number): void {
    if (n < 0) return;
    let steps = n - this.n;
    if (group !== this.group || places !== this.places || steps < 0) {
      this.places = places;
      this.group = group;
      this.piece = places.firstPieces[2 * group + this.column]! - 1;
      this.leftInPiece = 0;
      steps = n + 1;
    }
    this.n = n;
    if (steps > this.leftInPiece) steps = this.enterPiece(places, steps - this.leftInPiece - 1);
    for (this.leftInPiece -= steps; steps > 0; steps--) {
      this.enter(bodyEnd(this.blocks.data.view, this.body, this.shape));
    }
  }

  /** Fills `record` with the one that it stands on. */
  load(): RecordView {
    const { record, body, shape } = this;
    record.load(this.blocks.data, body, recordEnd(body, shape), (shape & HAS_NULL) !== 0);
    return record;
  }

  /** Enters the piece that has the record after the next `skipped`. Returns how many are still to be skipped. */
  private enterPiece(places: Places, skipped: number): number {
    const { pieces } = places;
    let { piece } = this;
    let rest = skipped;
    let count = 0;
    do {
      rest -= count;
      count = pieces[2 * ++piece + 1]! & 0xffff;
    } while (rest >= count);
    this.piece = piece;
    this.leftInPiece = count - 1;
    this.enter(this.blocks.reach(places, pieces[2 * piece]!) + (pieces[2 * piece + 1]! >>> 16));
    return rest;
  }

  private enter(entry: number): void {
    this.shape = this.blocks.data.view.getInt32(entry, true);
    this.body = entry + HEADER.bytes;
  }

  private inHeader(field: number): number {
    return this.blocks.data.view.getUint32(this.body - HEADER.bytes + field, true);
  }
}
