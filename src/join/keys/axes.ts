// How a compared column is read: as numbers or as times.
import type { KeyedTables } from '../columns/columns';
import { inSweepOrder, isStrict, looksBack } from './comparisons';
import { readDay, readTime } from './dates';
import { keyingOf, type KeyColumn } from './keying';
import { comparedText, type Cell } from './keys';
import { isDateRule, isNumber, statedDayOrders, type Matching } from './matching';
import { both, SIDES, type Both } from '../sides';

export type Scale = 'number' | 'time';

/** One side of a comparison. Along every axis, a left record's partners come before it. */
export interface Axis extends KeyColumn {
  scale: Scale;
  descending: boolean;
  strict: boolean;
}

/** For each comparison, in the order of the sweep. */
export function axesOf({ tables, comparisons = [] }: KeyedTables, { match = [], nulls }: Matching, scales: Scale[]) {
  const ordered = inSweepOrder(comparisons);
  const keyColumns = both((side) => ordered.map((comparison) => comparison[side]));
  // A date rule gives only the order of day and month here, and never cuts a time down to its day.
  const asTimes = keyingOf({ tables, keyColumns }, { match: ['time', ...match.filter(isDateRule)], nulls });
  return both((side) =>
    ordered.map(({ sign }, n): Axis => {
      const scale = scales[n]!;
      const matching: Matching = scale === 'time' ? asTimes[side][n]!.matching : { match: ['number'], nulls };
      return { ...asTimes[side][n]!, matching, scale, descending: !looksBack(sign), strict: isStrict(sign) };
    }),
  );
}

/** 20240131 is both. */
export const fits = (text: string, scale: Scale): boolean =>
  scale === 'number' ? isNumber(text) : readTime(text) !== undefined;

/** How many of some cells can only be numbers, and how many only times. */
export function votesOf(cells: (Cell | undefined)[]): Record<Scale, number> {
  const texts = cells.map((cell) => comparedText(cell ?? null));
  const only = (scale: Scale, other: Scale): number =>
    texts.filter((text) => fits(text, scale) && !fits(text, other)).length;
  return { number: only('number', 'time'), time: only('time', 'number') };
}

/** The same for each comparison, from some rows of each side. */
export const votesIn = ({ comparisons = [] }: KeyedTables, rows: Both<Cell[][]>): Record<Scale, number>[] =>
  inSweepOrder(comparisons).map((part) => votesOf(SIDES.flatMap((side) => rows[side].map((row) => row[part[side]]))));

export const likelyScale = ({ number, time }: Record<Scale, number>): Scale => (time > number ? 'time' : 'number');

/** Such a date cannot be read until its whole column has been seen. */
export function awaitsDayOrder({ scale, dayOrder }: Axis, text: string): boolean {
  if (scale !== 'time' || dayOrder) return false;
  const { dmy, mdy } = readDay(text);
  return dmy !== mdy;
}

/** A time as `readTime` spells it, if the axis can read it. */
export function timeOn(axis: Axis, text: string): string | undefined {
  const isFixed = statedDayOrders(axis.matching.match).length > 1;
  return awaitsDayOrder(axis, text) ? undefined : readTime(text, { order: axis.dayOrder, isFixed });
}
