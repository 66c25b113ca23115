// How a compared column is read: as numbers, as times or as times of day.
import type { KeyedTables } from '../columns/columns';
import { inSweepOrder, isStrict, looksBack } from './comparisons';
import { readClock, readDay, readTime } from './dates';
import { keyingOf, type KeyColumn } from './keying';
import { comparedText, type Cell } from './keys';
import { comparedNumber, isDateRule, isNumber, statedDayOrders, type Matching } from './matching';
import { both } from '../sides';

const SCALES = ['number', 'time', 'clock'] as const;
export type Scale = (typeof SCALES)[number];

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
      const matching: Matching =
        scale === 'time' ? asTimes[side][n]!.matching : { match: scale === 'number' ? ['number'] : [], nulls };
      return { ...asTimes[side][n]!, matching, scale, descending: !looksBack(sign), strict: isStrict(sign) };
    }),
  );
}

const FITS: Record<Scale, (text: string) => boolean> = {
  number: isNumber,
  time: (text) => readTime(text) !== undefined,
  clock: (text) => readClock(text) !== undefined,
};

/** 20240131 has two. */
export const scalesOf = (text: string): Scale[] => SCALES.filter((scale) => FITS[scale](text));

/** Of the cells that can have only one scale, that which most have. */
export function likelyScale(cells: (Cell | undefined)[]): Scale | undefined {
  const votes = cells.map((cell) => scalesOf(comparedText(cell ?? null))).filter(({ length }) => length === 1);
  if (votes.length === 0) return undefined;
  const count = (scale: Scale): number => votes.filter(([vote]) => vote === scale).length;
  return SCALES.reduce((best, scale) => (count(scale) > count(best) ? scale : best));
}

/** Such a date cannot be read until its whole column has been seen. */
export function awaitsDayOrder({ scale, dayOrder }: Axis, text: string): boolean {
  if (scale !== 'time' || dayOrder) return false;
  const { dmy, mdy } = readDay(text);
  return dmy !== mdy;
}

/** The open end of a range, as pandas, R and PostgreSQL write it. */
const INFINITE = /^[-+]?(?:inf|infinity|∞)$/i;
export const INFINITY = 'Infinity';

/**
 * A value as a plain number, or as `INFINITY` with any minus, if the axis can read it. A time is YYYYMMDDHHMMSS and a
 * time of day HHMMSS, with any fraction.
 */
export function valueOn(axis: Axis, text: string): string | undefined {
  if (INFINITE.test(text)) return text.startsWith('-') ? `-${INFINITY}` : INFINITY;
  if (axis.scale === 'number') return isNumber(text) ? comparedNumber(text) : undefined;
  const time = axis.scale === 'clock' ? readClock(text) : timeOn(axis, text);
  return time?.replace(/[- :]/g, '');
}

function timeOn(axis: Axis, text: string): string | undefined {
  const isFixed = statedDayOrders(axis.matching.match).length > 1;
  return awaitsDayOrder(axis, text) ? undefined : readTime(text, { order: axis.dayOrder, isFixed });
}
