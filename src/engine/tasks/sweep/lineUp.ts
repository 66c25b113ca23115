// Writes out a range's records in the shuffle's order, so that any one of them can be reached directly.
import type { Axis } from '../../../join/keys/axes';
import { both, type Both } from '../../../join/sides';
import type { Handle, Records } from '../../../kernel/exports';
import { ordinalsOf, ranksOf } from '../../../kernel/ordinals';
import { recordOffsets, rowsOf, someOf } from '../../../kernel/sorting';
import { textAt } from '../../../kernel/texts';
import { storePiles } from '../../intermediate/piles';
import { SegmentReader, type Segment } from '../../intermediate/segment';
import type { Leg } from '../../intermediate/sweep/legs';
import type { Extent } from '../../runtime/portions';
import type { Tools } from '../../runtime/tools';
import { fetchRecords } from '../../shuffle';

export interface LineUpTask {
  segment: Segment;
  /** All of its records, or some of those of a hot value. */
  from: Both<number>;
  to: Both<number>;
  /** The comparisons after the first. */
  further: Both<Axis[]>;
}

/** How far into a leg's candidates one must read to have all those that are below an ordinal. */
export interface Mark {
  ordinal: string;
  count: number;
  bytes: number;
}

/** What the main thread needs to link a leg to its neighbours. Ordinals are those of the second comparison. */
export interface LinedUp {
  leg: Leg;
  keys: Extent;
  keyBounds: Extent;
  /** These are given for a leg of one group: its key, its left records' highest ordinal, and marks at doubling steps. */
  key?: string;
  reach?: string;
  marks: Mark[];
}

/** The first group and the last may go on in other tasks, so each is a leg of its own. */
export function lineUp(tools: Tools, task: LineUpTask): LinedUp[] {
  const { kernel, store } = tools;
  const { count, sizes, ends, keys, keyBounds } = groupsIn(tools, task);
  const fetched = both((side) => fetchRecords(tools, task.segment, side, task.from[side], task.to[side]));
  const cuts = [...new Set([0, 1, count - 1, count])];
  const passed = { left: 0, right: 0 };

  return cuts.slice(1).map((end, n): LinedUp => {
    const start = cuts[n]!;
    const own = sizes.subarray(2 * start, 2 * end);
    const records = { left: 0, right: 0 };
    own.forEach((size, at) => (records[at % 2 === 0 ? 'left' : 'right'] += size));
    const lists = both((side) => someOf(kernel, fetched[side], passed[side], passed[side] + records[side]));
    const ownEnds = ends.subarray(passed.left, passed.left + records.left).map((before) => before - passed.right);
    passed.left += records.left;
    passed.right += records.right;

    const ownKeys = keys.subarray(keyBounds[start], keyBounds[end]);
    const isOneGroup = end - start === 1;
    const { ordinals, candidates, ...links } = furtherValues(tools, lists, records, task.further, isOneGroup);
    return {
      ...links,
      key: isOneGroup ? ownKeys.toString() : undefined,
      keys: store.putOftenRead(ownKeys),
      keyBounds: store.putOftenRead(keyBounds.subarray(start, end + 1).map((bound) => bound - keyBounds[start]!)),
      leg: {
        groups: end - start,
        records,
        first: both(() => 0),
        sizes: store.putOftenRead(own),
        piles: both((side) => storePiles(tools, lists[side], records[side], 1)),
        offsets: store.put(recordOffsets(kernel, lists.right)),
        ends: store.put(ownEnds),
        ordinals,
        own: candidates,
      },
    };
  });
}

function groupsIn({ store }: Tools, { segment, from, to }: LineUpTask) {
  const reader = new SegmentReader(store, segment);
  const { bytes: keys, bounds: keyBounds } = reader.keys;
  const sizes = segment.groups === 1 ? Uint32Array.of(to.left - from.left, to.right - from.right) : reader.sizes;
  const ends = new Uint32Array(to.left - from.left);
  if (segment.records.right > 0) store.read(segment.ends!, new Uint8Array(ends.buffer), 4 * from.left);
  return { count: segment.groups, sizes, ends, keys, keyBounds };
}

function furtherValues(
  tools: Tools,
  lists: Both<Records>,
  counts: Both<number>,
  axes: Both<Axis[]>,
  isLinked: boolean,
) {
  const { kernel, store } = tools;
  const columns = both((side) => axes[side].map((axis) => ordinalsOf(kernel, lists[side], axis)));
  const width = axes.left.length;
  const second = isLinked && width > 0 ? both((side) => ranksOf(kernel, columns[side][0]!)) : undefined;
  const inOrder = (side: keyof Both<Handle>, order: Uint32Array): Buffer => {
    const all = kernel.load(Uint32Array.from(columns[side]));
    return Buffer.from(kernel.view(kernel.exports.interleave(all, counts[side], kernel.load(order))));
  };

  const order = countingUp(counts.right);
  if (second) order.sort((a, b) => second.right[a]! - second.right[b]!);
  const rows = rowsOf(kernel, lists.right);
  const entries = new Uint32Array(2 * order.length);
  order.forEach((place, n) => {
    entries[2 * n] = place;
    entries[2 * n + 1] = rows[place]!;
  });
  const [lefts, rights] = [inOrder('left', countingUp(width > 0 ? counts.left : 0)), inOrder('right', order)];
  const highest = second?.left.reduce((best, rank, n, ranks) => (rank > ranks[best]! ? n : best), 0) ?? 0;
  return {
    ordinals: store.put(lefts),
    candidates: {
      first: 0,
      count: counts.right,
      entries: store.put(entries),
      ordinals: store.put(rights),
      bytes: rights.length,
    },
    reach: second && marksIn(lefts, width, (n) => n === highest)[0]?.ordinal,
    marks: second ? marksIn(rights, width, (n) => (n & (n - 1)) === 0) : [],
  };
}

function countingUp(count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let n = 0; n < count; n++) numbers[n] = n;
  return numbers;
}

/** `ordinals` has `width` of them for each record. */
function marksIn(ordinals: Buffer, width: number, isMarked: (record: number) => boolean): Mark[] {
  const marks: Mark[] = [];
  for (let n = 0, bytes = 0; bytes < ordinals.length; n++) {
    const { start, end } = textAt(ordinals, bytes);
    if (n % width === 0 && isMarked(n / width))
      marks.push({ ordinal: ordinals.toString('latin1', start, end), count: n / width, bytes });
    bytes = end;
  }
  return marks;
}
