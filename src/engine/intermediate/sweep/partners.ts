// Finds the partners of a leg's left records. A right record is known by its place among those of its segment.
import { ranksOf } from '../../../kernel/ordinals';
import type { Tools } from '../../runtime/tools';
import { fetchPortions } from '../slices';
import { getJson, type Candidates, type Conditions, type LinkedLeg } from './legs';
import { packPortions } from '../../runtime/portions';
import { PointTree } from './pointTree';

/** About what a candidate takes while it is ranked and searched, besides its ordinals. */
const CANDIDATE_BYTES = 32;

/** Some of the right records that may be partners of a leg's left ones. */
export class Search {
  readonly count: number;
  private readonly tree: PointTree;
  private readonly ranks: Uint32Array;
  private readonly width: number;

  /** A point is a record's place, which settles the first comparison, then its rank in each further one, and its row. */
  constructor(
    private readonly tools: Tools,
    private readonly leg: LinkedLeg,
    private readonly strict: boolean[],
    sources: Candidates[],
  ) {
    const { kernel, store } = tools;
    const whole = { ...leg.ordinals, start: 0, end: leg.ordinals.length };
    const portions = sources.map(({ ordinals, bytes }) => ({ ...ordinals, start: 0, end: bytes }));
    kernel.exports.reset();
    const ranks = (this.ranks = ranksOf(kernel, fetchPortions(tools, packPortions([whole, ...portions])).bytes));
    this.count = sources.reduce((sum, { count }) => sum + count, 0);
    this.width = strict.length + 2;

    const points = new Uint32Array(this.count * this.width);
    let [at, ranked] = [0, leg.records.left * strict.length];
    for (const { first, count, entries } of sources) {
      const pairs = new Uint32Array(2 * count);
      store.read(entries, new Uint8Array(pairs.buffer));
      for (let n = 0; n < count; n++) {
        points[at++] = first + pairs[2 * n]!;
        for (let part = 0; part < strict.length; part++) points[at++] = ranks[ranked++]!;
        points[at++] = pairs[2 * n + 1]!;
      }
    }
    this.tree = new PointTree(points, strict.length + 1);
  }

  placeOf(point: number): number {
    return this.tree.points[point * this.width]!;
  }

  /** Every rank is below this. */
  get rankCount(): number {
    return this.ranks.length;
  }

  /** In the second comparison. */
  rankOf(point: number): number {
    return this.tree.points[point * this.width + 1]!;
  }

  /** The ranks that pass one of the further comparisons with a left record are those below this. */
  limitOf(left: number, part: number): number {
    return this.ranks[left * this.strict.length + part]! + (this.strict[part] ? 0 : 1);
  }

  rowOf(point: number): number {
    return this.tree.points[(point + 1) * this.width - 1]!;
  }

  /** Reports the partners of the left records from one up to another, as stretches of points. */
  run(from: number, to: number, found: (left: number, first: number, end: number) => void): void {
    const { tools, leg, strict, tree } = this;
    const [sizes, ends] = [tools.store.getUint32s(leg.sizes), tools.store.getUint32s(leg.ends)];
    const limits = new Uint32Array(strict.length + 1);
    let left = 0;
    const report = (first: number, end: number): void => found(left, first, end);
    for (let group = 0, lefts = 0, rights = 0; group < leg.groups && lefts < to; group++) {
      const [start, first] = [Math.max(from, lefts), rights];
      lefts += sizes[2 * group]!;
      rights = leg.groups === 1 ? this.count : rights + sizes[2 * group + 1]!;
      if (start < lefts) tree.plant(first, rights);
      for (left = start; left < Math.min(to, lefts); left++) {
        limits[0] = leg.first.right + ends[left]!;
        for (let part = 0; part < strict.length; part++) limits[part + 1] = this.limitOf(left, part);
        tree.search(first, rights, limits, report);
      }
    }
  }
}

/** All of a leg's candidates, as many at a time as a task has room for. Each resets the kernel. */
export function* searchesOf(tools: Tools, leg: LinkedLeg, { strict }: Conditions): Generator<Search> {
  let [sources, bytes] = [[leg.own], 0];
  for (const source of getJson(tools.store, leg.carried) as Candidates[]) {
    bytes += source.bytes + CANDIDATE_BYTES * source.count;
    if (bytes > tools.budget.splitBytes) {
      yield new Search(tools, leg, strict, sources);
      [sources, bytes] = [[], source.bytes + CANDIDATE_BYTES * source.count];
    }
    sources.push(source);
  }
  yield new Search(tools, leg, strict, sources);
}

/** The partners of some neighbouring left records, each one's in the order of the right input. */
export interface Listing {
  from: number;
  to: number;
  /** Where each one's partners start in `places`. */
  starts: Uint32Array;
  places: Uint32Array;
}

/** Lists them for one left record, and for as many after it as there is room for. */
export function listPartners(tools: Tools, leg: LinkedLeg, conditions: Conditions, counts: Uint32Array, from: number) {
  const room = tools.budget.splitBytes / 8;
  let [to, total] = [from + 1, counts[from]!];
  while (to < counts.length && total + counts[to]! <= room) total += counts[to++]!;
  const starts = new Uint32Array(to - from + 1);
  for (let n = 0; n < to - from; n++) starts[n + 1] = starts[n]! + counts[from + n]!;

  const [places, rows, next] = [new Uint32Array(total), new Uint32Array(total), starts.slice()];
  for (const search of searchesOf(tools, leg, conditions)) {
    search.run(from, to, (left, first, end) => {
      for (let point = first; point < end; point++) {
        const at = next[left - from]!++;
        places[at] = search.placeOf(point);
        rows[at] = search.rowOf(point);
      }
    });
  }
  for (let n = 0; n < to - from; n++) sortByRow(places, rows, starts[n]!, starts[n + 1]!);
  return { from, to, starts, places } satisfies Listing;
}

/** So few are sorted sooner by insertion. */
const FEW = 24;

function sortByRow(places: Uint32Array, rows: Uint32Array, start: number, end: number): void {
  if (end - start > FEW) return sortMany(places.subarray(start, end), rows.subarray(start, end));
  for (let next = start + 1; next < end; next++) {
    const place = places[next]!;
    const row = rows[next]!;
    let at = next;
    for (; at > start && rows[at - 1]! > row; at--) {
      places[at] = places[at - 1]!;
      rows[at] = rows[at - 1]!;
    }
    places[at] = place;
    rows[at] = row;
  }
}

/** With its row as the higher half of a 64-bit number, a place is put in order by a native sort. */
function sortMany(places: Uint32Array, rows: Uint32Array): void {
  const halves = new Uint32Array(2 * places.length);
  for (let n = 0; n < places.length; n++) {
    halves[2 * n] = places[n]!;
    halves[2 * n + 1] = rows[n]!;
  }
  new BigUint64Array(halves.buffer).sort();
  for (let n = 0; n < places.length; n++) places[n] = halves[2 * n]!;
}
