import { Leaders } from '../engine/intermediate/tally';
import type { Finding, Remedy } from '../join/problem';
import { SIDES } from '../join/sides';
import { hotThreshold, isHot } from '../join/strategies/strategies';
import { message } from '../messages';
import { labelOf, type Counted } from './counted';

/** `times` is how far past the average of the other reducers a load must be. */
const OVERLOAD = { records: 1000, times: 2.5 };

/** A few records fall unevenly by chance, so a small join counts only if most of it is one group, far larger than the others. */
const HOT_GROUP = { records: 8, share: 0.5, timesOtherGroups: 3, times: 2 };

const SALTING: Remedy = { option: 'strategy', value: 'salted' };

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

export function skew(run: Counted): Finding[] {
  const { groups } = run;
  const loads = loadsOf(run);
  const [count, total] = [Math.max(...loads), sum(loads)];
  const isPast = (times: number): boolean => count * (loads.length - 1) > times * (total - count);
  if (!isPast(Math.min(OVERLOAD.times, HOT_GROUP.times))) return [];

  const reducer = loads.indexOf(count);
  const largest = new Leaders();
  const [start, end] = groups.ofReducer(reducer);
  for (let group = start; group < end; group++) {
    const { left, right } = groups.size(group);
    largest.offer(group, left + right);
  }
  const { group: top, size: records } = largest.best[0]!;
  const dominates =
    records >= HOT_GROUP.records &&
    records > HOT_GROUP.share * total &&
    records * (groups.count - 1) > HOT_GROUP.timesOtherGroups * (total - records);
  if (!dominates && !(count >= OVERLOAD.records && isPast(OVERLOAD.times))) return [];

  const load = { reducer, reducers: loads.length, percent: Math.round((100 * count) / total), records };
  const what = groups.size(top).keyless
    ? message('keylessSkew', load)
    : message('skew', { ...load, key: labelOf(run, top) });
  const examples = largest.groups.map((group) => ({ key: groups.key(group) }));
  // Salting shares out only hot groups, so it does nothing for a reducer that drew many small ones.
  const remedy = isHot(groups.size(top), hotThreshold(total, loads.length)) ? SALTING : undefined;
  return [{ kind: 'skew', severity: 'warning', message: what, count, examples, remedy }];
}

/** The last reducer also takes the records with no key. */
function loadsOf({ tally: { sides }, groups: { reducers } }: Counted): number[] {
  return Array.from({ length: reducers }, (_, reducer) =>
    sum(SIDES.map((side) => sides[side].perReducer[reducer]! + (reducer === reducers - 1 ? sides[side].keyless : 0))),
  );
}
