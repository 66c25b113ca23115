import { Uint32List } from '../tables/bytes';
import { claim, compare, copy, heap } from './heap';
import { BLOCK, emptyVolume, type Segment, type Volume } from './segment';
import { blocks, entries, keyEnds, keyStarts, Merge, MOST_RUNS, slots, type KeyRange } from './sorting/merge';
import { largestBlock } from './sorting/sortedRun';
import { DIGIT_BITS, KEYLESS, partitionBytes } from './sorting/sortKey';
import type { Toolkit } from './threads/operations';

/** A segment also ends when its keys take this much for each piece that it may have. */
const KEY_BYTES_PER_PIECE = 16;
const STEPS = 256;
const NONE = -1;

export interface GroupRequest extends KeyRange {
  reducers: number;
}

/** For each run: the last of its blocks that the segment lists, its place in the list, and its first entry there. */
const listedBlocks = new Int32Array(MOST_RUNS);
const placesInList = new Int32Array(MOST_RUNS);
const firstEntries = new Int32Array(MOST_RUNS);

/** Only a hot key's outgrow this. */
const pieces = new Uint32List(1 << 18);

/** The last merge of a range: it cuts the records into groups of equal keys. */
export function cutGroups(toolkit: Toolkit, request: GroupRequest): Segment[] {
  const merge = new Merge(toolkit.store, request);
  const writer = new SegmentWriter(toolkit, request, merge);
  while (!merge.isDone) if (!writer.take()) writer.nextSegment();
  writer.nextSegment();
  return writer.segments;
}

class SegmentWriter {
  readonly segments: Segment[] = [];
  private readonly leftRuns: number = 0;
  private readonly partitionBytes: number = 0;
  private readonly mostPieces: number = 0;
  /** Where the segment's lists are: the first in the heap's bytes, and the others in its ints. */
  private readonly keys: number = 0;
  private readonly keyBounds: number = 0;
  private readonly sizes: number = 0;
  private readonly firstPieces: number = 0;
  private blockList: number[] = [];
  private partition = NONE;
  private groups = 0;
  /** The last group's code, and its key past the partition. */
  private high = NONE;
  private low = 0;
  private keyStart = 0;
  private keyEnd = 0;
  /** The merge's least entry follows the last one in its run, and has its key. */
  private repeats = false;

  constructor(
    private readonly toolkit: Toolkit,
    private readonly request: GroupRequest,
    private readonly merge: Merge,
  ) {
    const { runs, reducers } = request;
    const most = (this.mostPieces = toolkit.plan.segmentPieces);
    this.leftRuns = runs.filter(({ side }) => side === 'left').length;
    this.partitionBytes = partitionBytes(reducers);
    this.keys = claim(KEY_BYTES_PER_PIECE * most + Math.max(...runs.map(largestBlock)));
    this.keyBounds = claim(4 * (most + 1)) >> 2;
    this.sizes = claim(8 * most) >> 2;
    this.firstPieces = claim(8 * most) >> 2;
    this.clear();
  }

  /**
   * Takes the merge's next few entries, unless the segment ends before them.
   * V8 optimizes a function that returns often sooner than one long loop.
   */
  take(): boolean {
    const { merge } = this;
    for (let n = 0; n < STEPS && !merge.isDone; n++) {
      const { run } = merge;
      if (!this.repeats && !this.isLastKey(run) && !this.beginGroup(run)) return false;
      this.add(run);
      this.repeats = merge.advance();
    }
    return true;
  }

  private isLastKey(run: number): boolean {
    const { merge } = this;
    if (!merge.hasCode(this.high, this.low)) return false;
    // The partition follows from the rest of the key.
    const known = Math.max(merge.shared, this.partitionBytes);
    return (
      !merge.goesOn ||
      compare(keyStarts[run]! + known, keyEnds[run]!, this.keyStart + known - this.partitionBytes, this.keyEnd) === 0
    );
  }

  /** Says no if the group belongs in another segment. */
  private beginGroup(run: number): boolean {
    const { ints } = heap;
    const { groups, mostPieces, merge } = this;
    const start = keyStarts[run]!;
    const partition = this.partitionAt(start);
    const isFull = pieces.length >= 2 * mostPieces || this.keyEnd - this.keys >= KEY_BYTES_PER_PIECE * mostPieces;
    if (groups > 0 && (partition !== this.partition || isFull)) return false;
    this.partition = partition;
    this.high = merge.high;
    this.low = merge.low;
    this.keyStart = this.keyEnd;
    if (partition < this.request.reducers) this.keyEnd = copy(start + this.partitionBytes, keyEnds[run]!, this.keyEnd);
    ints[this.keyBounds + ++this.groups] = this.keyEnd - this.keys;
    ints[this.sizes + 2 * groups] = ints[this.sizes + 2 * groups + 1] = 0;
    ints[this.firstPieces + 2 * groups] = ints[this.firstPieces + 2 * groups + 1] = pieces.length >> 1;
    return true;
  }

  /** Records with no key are in one extra partition, which the last reducer takes after its own. */
  private partitionAt(key: number): number {
    const { bytes } = heap;
    const { reducers } = this.request;
    if (bytes[key] === KEYLESS) return reducers;
    return reducers === 1 ? 0 : (bytes[key]! << DIGIT_BITS) | bytes[key + 1]!;
  }

  /** Each group arrives as one mixed list. Left runs are merged first, so the right pieces follow the left ones. */
  private add(run: number): void {
    const { ints } = heap;
    const isLeft = (run - this.leftRuns) >>> 31;
    const last = 2 * this.groups - 1;
    ints[this.sizes + last - isLeft]!++;
    if (listedBlocks[run] !== blocks[run]) this.listBlock(run);
    else if (this.repeats) return void pieces.items[pieces.length - 1]!++;
    pieces.push(placesInList[run]!);
    pieces.push(((entries[run]! - firstEntries[run]!) << 16) | 1);
    ints[this.firstPieces + last]! += isLeft;
  }

  /** Lists only the part of a block that is the segment's, so that a reducer reads no more. */
  private listBlock(run: number): void {
    const { addresses, lengths, firstRow } = this.request.runs[run]!;
    const block = (listedBlocks[run] = blocks[run]!);
    const skipped = (firstEntries[run] = entries[run]!) - slots[run]!;
    placesInList[run] = this.blockList.length / BLOCK.numbers;
    this.blockList.push(addresses[block]! + skipped, lengths[block]! - skipped, slots[run]!, firstRow);
  }

  nextSegment(): void {
    const { groups, partition, blockList } = this;
    const { store } = this.toolkit;
    const { along } = this.request;
    if (groups === 0) return;
    for (let run = 0; run < this.request.runs.length; run++) {
      if (listedBlocks[run] !== blocks[run]) continue;
      blockList[BLOCK.numbers * placesInList[run]! + BLOCK.length] = entries[run]! - firstEntries[run]!;
    }
    const list = (start: number, count: number): Uint32Array => new Uint32Array(heap.ints.buffer, 4 * start, count);
    const sizes = list(this.sizes, 2 * groups);
    const keyless = partition === this.request.reducers;
    const stored = {
      // Every search of the keys reads these three.
      sizes: store.putOftenRead(sizes),
      keys: store.putOftenRead(heap.bytes.subarray(this.keys, this.keyEnd)),
      keyBounds: store.putOftenRead(list(this.keyBounds, groups + 1)),
      firstPieces: store.put(list(this.firstPieces, 2 * groups), along),
      pieces: store.put(pieces.content, along),
      blocks: store.put(Float64Array.from(blockList), along),
    };
    const firstFile = store.firstFileOf([
      ...Object.values(stored).map(({ address }) => address),
      ...blockList.filter((_, at) => at % BLOCK.numbers === BLOCK.address),
    ]);
    const { slotBytes } = this.merge;
    this.segments.push({
      partition,
      keyless,
      groups,
      volume: volumeOf(sizes, keyless),
      slotBytes,
      firstFile,
      ...stored,
    });
    this.clear();
  }

  private clear(): void {
    this.keyEnd = this.keys;
    this.groups = pieces.length = heap.ints[this.keyBounds] = 0;
    this.high = NONE;
    this.blockList = [];
    listedBlocks.fill(NONE, 0, this.request.runs.length);
  }
}

/** With no branch, since V8 compiles a function anew for each branch that is first taken late. */
function volumeOf(sizes: Uint32Array, keyless: boolean): Volume {
  const volume = emptyVolume();
  for (let at = 0; at < sizes.length; at += 2) {
    const left = sizes[at]!;
    const right = sizes[at + 1]!;
    const matched = keyless ? 0 : Math.min(1, left, right);
    volume.pairs += matched * left * right;
    volume.matchedLeft += matched * left;
    volume.leftOnly += (1 - matched) * left;
    volume.rightOnly += (1 - matched) * right;
  }
  return volume;
}
