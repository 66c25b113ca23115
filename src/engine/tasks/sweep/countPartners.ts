import type { Conditions, LinkedLeg } from '../../intermediate/sweep/legs';
import { searchesOf } from '../../intermediate/sweep/partners';
import { RankCounter } from '../../intermediate/sweep/rankCounter';
import type { PartnerCounts } from '../../intermediate/sweep/sweptCounts';
import type { Tools } from '../../runtime/tools';

/** Counts the partners of a leg's left records, without listing them. */
export function countPartners(tools: Tools, { leg, conditions }: { leg: LinkedLeg; conditions: Conditions }) {
  const counts = new Uint32Array(leg.records.left);
  const count = [byPlace, byRank][conditions.strict.length] ?? bySearch;
  const taken = new Uint32Array(counts.length > 0 ? count(tools, leg, conditions, counts) : []);

  const sizes = tools.store.getUint32s(leg.sizes);
  const [pairs, matched] = [new Float64Array(leg.groups), new Uint32Array(leg.groups)];
  for (let group = 0, left = 0; group < leg.groups; group++) {
    for (const end = left + sizes[2 * group]!; left < end; left++) {
      pairs[group]! += counts[left]!;
      if (counts[left]! > 0) matched[group]!++;
    }
  }
  return { counts: tools.store.put(counts), pairs, matched, taken } satisfies PartnerCounts;
}

/** With one comparison, every right record of the group that comes earlier is a partner, and the last is the closest. */
function byPlace({ store }: Tools, leg: LinkedLeg, { closest }: Conditions, counts: Uint32Array): number[] {
  const [sizes, ends] = [store.getUint32s(leg.sizes), store.getUint32s(leg.ends)];
  const taken: number[] = [];
  for (let group = 0, left = 0, first = 0; group < leg.groups; first += sizes[2 * group++ + 1]!) {
    for (const last = left + sizes[2 * group]!; left < last; left++) {
      const end = leg.first.right + ends[left]!;
      if (end === first) continue;
      const start = closest ? end - 1 : first;
      counts[left] = end - start;
      if (taken.length > 0 && start <= taken[taken.length - 1]!) taken[taken.length - 1] = end;
      else taken.push(start, end);
    }
  }
  return taken;
}

/** The rank of a leg's own record in a search that has only those of earlier legs. */
const ABSENT = 0xffffffff;

/** With two, the right records are counted by their second value as the sweep passes them. */
function byRank(tools: Tools, leg: LinkedLeg, conditions: Conditions, counts: Uint32Array): number[] {
  const [sizes, ends] = [tools.store.getUint32s(leg.sizes), tools.store.getUint32s(leg.ends)];
  const taken: number[] = [];
  for (const search of searchesOf(tools, leg, conditions)) {
    const passed = new RankCounter(search.rankCount);
    const own = new Uint32Array(leg.records.right).fill(ABSENT);
    for (let point = 0; point < search.count; point++) {
      const place = search.placeOf(point) - leg.first.right;
      if (place < 0) passed.add(search.rankOf(point), 1);
      else own[place] = search.rankOf(point);
    }

    let reach = 0;
    for (let group = 0, lefts = 0, rights = 0; group < leg.groups; rights += sizes[2 * group++ + 1]!) {
      const first = lefts;
      let right = rights;
      for (; lefts < first + sizes[2 * group]!; lefts++) {
        for (; right < ends[lefts]!; right++) if (own[right] !== ABSENT) passed.add(own[right]!, 1);
        counts[lefts]! += passed.below(search.limitOf(lefts, 0));
      }
      // On the way back, a right record is taken if any left one after it reaches that far.
      reach = 0;
      for (let left = lefts - 1; left >= first; left--) {
        reach = Math.max(reach, search.limitOf(left, 0));
        for (const stop = left > first ? ends[left - 1]! : rights; right > stop;) {
          if (own[--right] !== ABSENT) passed.add(own[right]!, -1);
          if (own[right]! < reach) taken.push(leg.first.right + right, leg.first.right + right + 1);
        }
      }
    }
    // Only a leg of one group has candidates from earlier ones.
    for (let point = 0; point < search.count; point++) {
      const place = search.placeOf(point);
      if (place < leg.first.right && search.rankOf(point) < reach) taken.push(place, place + 1);
    }
  }
  return taken;
}

function bySearch(tools: Tools, leg: LinkedLeg, conditions: Conditions, counts: Uint32Array): number[] {
  const taken: number[] = [];
  for (const search of searchesOf(tools, leg, conditions)) {
    // For each point, the furthest end of a stretch that was found to start there.
    const reached = new Uint32Array(search.count);
    search.run(0, counts.length, (left, first, end) => {
      counts[left]! += end - first;
      if (end > reached[first]!) reached[first] = end;
    });
    for (let point = 0, end = 0; point < search.count; point++) {
      end = Math.max(end, reached[point]!);
      if (point < end) taken.push(search.placeOf(point), search.placeOf(point) + 1);
    }
  }
  return taken;
}
