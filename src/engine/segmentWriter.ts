import { ByteList, compareBytes, Uint32List } from '../tables/bytes';
import type { Segment } from './segment';
import { PARTITION_BYTES, type EntryReader } from './sorting/entry';
import { Merge, type KeyRange, type RunCursor } from './sorting/merge';
import type { Toolkit } from './threads/operations';

/** A segment also ends when its keys take this much for each piece that it may have. */
const KEY_BYTES_PER_PIECE = 16;
const STEPS = 256;
const NONE = -1;

/** The last merge of a range: it cuts the records into groups of equal keys. */
export function cutGroups(toolkit: Toolkit, range: KeyRange): Segment[] {
  const writer = new SegmentWriter(toolkit, range.runs.length);
  const merge = new Merge(range, toolkit.blocks);
  while (!merge.isDone) writer.take(merge);
  writer.endSegment();
  return writer.segments;
}

class SegmentWriter {
  readonly segments: Segment[] = [];
  private partition = NONE;
  private code = NaN;
  private readonly keys = new ByteList();
  private readonly sizes: Uint32Array;
  private readonly firstPieces = new Uint32List();
  private readonly pieces = new Uint32List();
  private blocks: number[] = [];
  /** For each run, the last of its blocks that this segment lists, and that block's place in the list. */
  private readonly listedBlock: Int32Array;
  private readonly placeInList: Int32Array;
  /** The run that the group's last record came from. */
  private lastRun = NONE;

  constructor(
    private readonly toolkit: Toolkit,
    runs: number,
  ) {
    this.sizes = new Uint32Array(2 * toolkit.plan.segmentPieces);
    this.listedBlock = new Int32Array(runs).fill(NONE);
    this.placeInList = new Int32Array(runs);
  }

  /** Takes the merge's next few entries. V8 optimizes a function that returns often better than one long loop. */
  take(merge: Merge): void {
    for (let n = 0; n < STEPS && !merge.isDone; n++) {
      const cursor = merge.least;
      const { entry } = cursor;
      if (merge.code !== this.code || !(merge.isCodedWhole || this.isCurrentKey(entry))) {
        this.beginGroup(entry);
        this.code = merge.code;
      }
      this.add(cursor);
      merge.advance();
    }
  }

  private isCurrentKey({ source: { view }, keyStart, keyEnd }: EntryReader): boolean {
    const { arena, bounds, count } = this.keys;
    const start = bounds.items[count - 1]!;
    return (
      view.getUint16(keyStart) === this.partition &&
      compareBytes(view, keyStart + PARTITION_BYTES, keyEnd, arena.data.view, start, arena.length) === 0
    );
  }

  private beginGroup({ source: { view }, keyStart, keyEnd }: EntryReader): void {
    const { keys, pieces, firstPieces } = this;
    const { segmentPieces } = this.toolkit.plan;
    const partition = view.getUint16(keyStart);
    const isFull = pieces.length >= 2 * segmentPieces || keys.arena.length >= KEY_BYTES_PER_PIECE * segmentPieces;
    if (isFull || partition !== this.partition) this.endSegment();
    this.partition = partition;
    keys.arena.append(view, keyStart + PARTITION_BYTES, keyEnd);
    keys.endItem();
    firstPieces.push(pieces.length >> 1);
    firstPieces.push(pieces.length >> 1);
    this.lastRun = NONE;
  }

  /** Each group arrives as one mixed list. Left runs are merged first, so the right pieces follow the left ones. */
  private add(cursor: RunCursor): void {
    const { pieces, firstPieces } = this;
    const { index, block, isRight } = cursor;
    this.sizes[firstPieces.length - (isRight ? 1 : 2)]!++;
    if (this.listedBlock[index] !== block) this.listBlock(cursor);
    else if (index === this.lastRun) return void pieces.items[pieces.length - 1]!++;
    pieces.push(this.placeInList[index]!);
    pieces.push((cursor.entry.start << 16) | 1);
    if (!isRight) firstPieces.items[firstPieces.length - 1]!++;
    this.lastRun = index;
  }

  endSegment(): void {
    const { keys, firstPieces, pieces, partition } = this;
    const { store } = this.toolkit;
    if (keys.count === 0) return;
    const sizes = this.sizes.subarray(0, 2 * keys.count);
    const keyless = keys.arena.length === 0;
    this.segments.push({
      partition,
      keyless,
      groups: keys.count,
      volume: volumeOf(sizes, keyless),
      sizes: store.put(sizes),
      keys: store.put(keys.arena.content),
      keyBounds: store.put(keys.bounds.content),
      firstPieces: store.put(firstPieces.content),
      pieces: store.put(pieces.content),
      blocks: store.put(Float64Array.from(this.blocks)),
    });
    keys.clear();
    sizes.fill(0);
    firstPieces.length = pieces.length = 0;
    this.blocks = [];
    this.listedBlock.fill(NONE);
  }

  private listBlock({ index, block, run }: RunCursor): void {
    this.listedBlock[index] = block;
    this.placeInList[index] = this.blocks.length / 3;
    this.blocks.push(index, run.addresses[block]!, run.lengths[block]!);
  }
}

function volumeOf(sizes: Uint32Array, keyless: boolean): Segment['volume'] {
  let [pairs, matchedLeft, leftOnly, rightOnly] = [0, 0, 0, 0];
  for (let at = 0; at < sizes.length; at += 2) {
    const left = sizes[at]!;
    const right = sizes[at + 1]!;
    if (left > 0 && right > 0 && !keyless) {
      pairs += left * right;
      matchedLeft += left;
    } else {
      leftOnly += left;
      rightOnly += right;
    }
  }
  return { pairs, matchedLeft, leftOnly, rightOnly };
}
