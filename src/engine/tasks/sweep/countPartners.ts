import type { Conditions, LinkedLeg } from '../../intermediate/sweep/legs';
import { searchesOf } from '../../intermediate/sweep/partners';
import type { PartnerCounts } from '../../intermediate/sweep/sweptCounts';
import type { Tools } from '../../runtime/tools';

/** Counts the partners of a leg's left records, in a time that does not grow with their number. */
export function countPartners(tools: Tools, { leg, conditions }: { leg: LinkedLeg; conditions: Conditions }) {
  const counts = new Uint32Array(leg.records.left);
  const count = conditions.strict.length > 0 ? bySearch : byPlace;
  const taken = Uint32Array.from(counts.length > 0 ? count(tools, leg, conditions, counts) : []);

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
