// A large group has steps only for the rows near the user. A position counts every step, told or not.
import { nthPairing, RULES } from '../../src/join/joinTypes';
import { placeOfRow, untoldRows, type Place, type Story } from './story';

export function lastPosition({ cast, steps }: Story): number {
  const { before, after } = untoldRows(cast);
  return steps.length - 1 + before + after;
}

export function positionAt({ cast, steps }: Story, time: number): number {
  const { before, after } = untoldRows(cast);
  const isPast = (index: number): boolean => Math.ceil(time) > index;
  const [first, last] = [steps.findIndex(({ row }) => row), steps.findLastIndex(({ row }) => row)];
  return time + (isPast(first - 1) ? before : 0) + (isPast(last) ? after : 0);
}

/** The time at a position or, if its row has no step now, the place that will give it one. */
export function whatIsAt({ cast, steps }: Story, position: number): number | Place {
  if (!cast.excerpt) return position;
  const { before, after } = untoldRows(cast);
  const { start, end } = cast.excerpt.told;
  const group = cast.groups[0]!;
  const row = Math.ceil(position) - steps.findIndex((step) => step.row);
  if (row < 0) return position;
  if (row >= end + after) return position - before - after;
  if (row >= start && row < end) return Math.ceil(position) - before;
  return placeOfRow(group, { ...nthPairing(RULES[cast.options.type], group, row), index: row });
}
