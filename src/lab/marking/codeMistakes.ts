// The mistakes that show only in what a module did on the way to its rows.
import { isMatched } from '../../join/joinTypes';
import type { Mistake } from '../attempt';
import { allRecords, groupBy, type Exercise } from '../exercise';
import type { Pair, Reduced } from '../job';
import type { Comparison } from './compare';
import { rowMistakes } from './rowMistakes';

export interface Evidence {
  pairs: Pair[];
  isTagged: boolean;
  /** The run that is shown, and how it compares. */
  calls: Reduced[];
  comparison: Comparison;
  /** How each order of the values compares. */
  orders: Comparison[];
}

export const groupsIn = ({ pairs }: Reduced): number[] => [...new Set(pairs.map(({ record }) => record.group))];

/** The mistake behind each wrong group. A mistake in `map` explains them all, and would make the rest mislead. */
export function codeMistakes(exercise: Exercise, evidence: Evidence): (Mistake | undefined)[] {
  const { pairs, calls, comparison, orders } = evidence;
  const inMap = mapMistake(exercise, evidence);
  const inRows = inMap ? [] : rowMistakes(exercise, comparison);
  const misread = new Set(calls.filter((call) => call.misread).flatMap(groupsIn));
  const threw = new Set(calls.filter((call) => call.threw).flatMap(groupsIn));
  const mapped = new Set(pairs.map(({ record }) => record));
  const skipped = new Map(allRecords(exercise).flatMap((each) => (mapped.has(each) ? [] : [[each.group, each.side]])));

  return comparison.groups.map(({ isRight, wanted }, group): Mistake | undefined => {
    if (isRight) return undefined;
    if (inMap) return inMap;
    if (misread.has(group)) return { kind: 'iterator' };
    const own = inRows[group];
    if (own?.kind !== 'leftover' && orders.some(({ groups }) => groups[group]!.isRight)) return { kind: 'order' };
    if (threw.has(group)) return undefined;
    const side = skipped.get(group);
    const isForLackOfIt = side && own?.kind !== 'unmatchedMissing' && wanted.some(({ isWrong }) => isWrong);
    return isForLackOfIt ? { kind: 'skipped', file: exercise.files[side] } : own;
  });
}

function mapMistake({ groups }: Exercise, { pairs, calls, comparison, isTagged }: Evidence): Mistake | undefined {
  if (pairs.length === 0) return { kind: 'nothingMapped' };
  const isWrong = (group: number): boolean => !comparison.groups[group]!.isRight;
  const wrongMatches = [...groupBy(pairs, ({ record }) => record.group)].filter(
    ([group]) => isWrong(group) && isMatched(groups[group]!),
  );
  // Any key will do that brings a group's records together, and no others.
  const mixes = calls.map(groupsIn).some((mixed) => mixed.length > 1 && mixed.some(isWrong));
  if (mixes || wrongMatches.some(([, own]) => !meet(own))) return { kind: 'wrongKey' };
  return !isTagged && wrongMatches.length > 0 ? { kind: 'noTag' } : undefined;
}

/** Whether one key has all the records of these pairs. */
function meet(pairs: Pair[]): boolean {
  const recordsIn = (some: Pair[]): number => new Set(some.map(({ record }) => record)).size;
  const all = recordsIn(pairs);
  return [...groupBy(pairs, ({ key }) => key).values()].some((some) => recordsIn(some) === all);
}
