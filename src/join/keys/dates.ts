/** How to read a date such as 03/02/2024. */
export type DayOrder = 'dmy' | 'mdy';

export const otherOrder = (order: DayOrder): DayOrder => (order === 'dmy' ? 'mdy' : 'dmy');

export interface DayReading {
  order?: DayOrder;
  /** A text that is a date only in the other order is then no date. */
  isFixed?: boolean;
}

/** The day that a text names under each order, as YYYY-MM-DD. */
type Days = Partial<Record<DayOrder, string>>;

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const DAYS_IN_MONTH = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const MINUTES_IN_DAY = 24 * 60;
const SHORTEST_DATE = '1/2/24'.length;
const LONGEST_DATE = 48;
/** Two-digit years below this are in the 2000s, as in POSIX. */
const CENTURY_PIVOT = 69;

const CLOCK =
  /(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?[ \u202f]?(?:([ap])m)? ?(?:Z|UTC|([-+])(\d\d)(?::?(\d\d))?)?$/i;
const CLOCK_ALONE = /^(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?(?:[ \u202f]?([ap])m)?$/i;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)|(?<=^19..|^20..)(\d\d)(\d\d)|年(\d\d?)月(\d\d?)日)$/;
const EITHER_FIRST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|(?<=\/)\d\d)$/;
const DAY_AND_NAME = /^(\d\d?)[- ]([a-z]{3,9})\.?,?[- ](\d{4}|\d\d)$/i;
const NAME_AND_DAY = /^([a-z]{3,9})\.? (\d\d?),? (\d{4})$/i;

const twoDigits = (value: number): string => (value < 10 ? `0${value}` : `${value}`);
const spelt = (year: number, month: number, day: number): string =>
  `${String(year).padStart(4, '0')}-${twoDigits(month)}-${twoDigits(day)}`;

function isoDay(yearText: string, monthText: string, dayText: string): string | undefined {
  const year = Number(yearText) + (yearText.length > 2 ? 0 : Number(yearText) < CENTURY_PIVOT ? 2000 : 1900);
  const month = Number(monthText) || MONTHS.findIndex((name) => name.startsWith(monthText.toLowerCase())) + 1;
  const day = Number(dayText);
  const hasLeapDay = month === 2 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const last = hasLeapDay ? 29 : (DAYS_IN_MONTH[month - 1] ?? 0);
  return day >= 1 && day <= last ? spelt(year, month, day) : undefined;
}

const inEitherOrder = (day: string | undefined): Days => ({ dmy: day, mdy: day });

function daysOf(date: string): Days {
  let parts;
  if ((parts = YEAR_FIRST.exec(date))) {
    return inEitherOrder(isoDay(parts[1]!, (parts[3] ?? parts[5] ?? parts[7])!, (parts[4] ?? parts[6] ?? parts[8])!));
  }
  if ((parts = EITHER_FIRST.exec(date))) {
    return { dmy: isoDay(parts[4]!, parts[3]!, parts[1]!), mdy: isoDay(parts[4]!, parts[1]!, parts[3]!) };
  }
  if ((parts = DAY_AND_NAME.exec(date))) return inEitherOrder(isoDay(parts[3]!, parts[2]!, parts[1]!));
  if ((parts = NAME_AND_DAY.exec(date))) return inEitherOrder(isoDay(parts[3]!, parts[1]!, parts[2]!));
  return {};
}

function readDate(text: string): { days: Days; clock: RegExpExecArray | null } {
  if (text.length < SHORTEST_DATE || text.length > LONGEST_DATE) return { days: {}, clock: null };
  const clock = text.includes(':') ? CLOCK.exec(text) : null;
  return { days: daysOf(clock ? text.slice(0, clock.index) : text), clock };
}

/** Any time of day is ignored. */
export const readDay = (text: string): Days => readDate(text).days;

const chosen = (days: Days, { order = 'dmy', isFixed }: DayReading): string | undefined =>
  days[order] ?? (isFixed ? undefined : days[otherOrder(order)]);

/** A date as YYYY-MM-DD, and any other text as it is. */
export const comparedDay = (text: string, reading: DayReading = {}): string => chosen(readDay(text), reading) ?? text;

/** An instant in UTC as YYYY-MM-DD HH:MM:SS with any fraction, which sorts by time. */
export function readTime(text: string, reading: DayReading = {}): string | undefined {
  const { days, clock } = readDate(text);
  const day = chosen(days, reading);
  return day && (clock ? instantOf(day, clock) : `${day} 00:00:00`);
}

/** The same, and any other text as it is. */
export const comparedTime = (text: string, reading?: DayReading): string => readTime(text, reading) ?? text;

/** A time of day with no date, as HH:MM:SS with any fraction. A timetable's may pass 24:00:00, but 25:10 may be minutes. */
export function readClock(text: string): string | undefined {
  const [, hour, minute, second, digits = '', half] = CLOCK_ALONE.exec(text) ?? [];
  const lastHour = half ? 12 : second ? 99 : minute === '00' ? 24 : 23;
  if (hour === undefined || Number(hour) > lastHour) return undefined;
  return `${twoDigits(hoursOf(Number(hour), half))}:${minute}:${second ?? '00'}${fractionOf(digits)}`;
}

/** With its point. That of a whole second is empty. */
const fractionOf = (digits: string): string => `.${digits}`.replace(/\.?0*$/, '');

const hoursOf = (hour: number, half?: string): number =>
  half ? (hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : hour;

/** A date whose clock does not stand at midnight, in whatever zone. */
export function hasTimeOfDay(text: string): boolean {
  const [, hour = '0', minute = '0', second = '0', , half] = readDate(text).clock ?? [];
  const hours = half?.toLowerCase() === 'a' ? Number(hour) % 12 : Number(hour);
  return hours + Number(minute) + Number(second) > 0;
}

function instantOf(day: string, clock: RegExpExecArray): string | undefined {
  const [, hourText, minute, second = '00', digits = '', half, sign, zoneHour = '0', zoneMinute = '0'] = clock;
  const fraction = fractionOf(digits);
  const hour = Number(hourText);
  // ISO 8601 lets a day end at 24:00, and a minute have a leap second.
  const lastHour = half ? 12 : minute === '00' && second === '00' && !fraction ? 24 : 23;
  if (hour > lastHour || Number(minute) > 59 || Number(second) > 60) return undefined;
  if (Number(zoneHour) > 23 || Number(zoneMinute) > 59) return undefined;

  const offset = (sign === '-' ? -1 : 1) * (60 * Number(zoneHour) + Number(zoneMinute));
  const minutes = 60 * hoursOf(hour, half) + Number(minute) - offset;
  const daysLater = Math.floor(minutes / MINUTES_IN_DAY);
  const inDay = minutes - daysLater * MINUTES_IN_DAY;
  const date = daysLater === 0 ? day : dayAfter(day, daysLater);
  const time = `${twoDigits(Math.floor(inDay / 60))}:${twoDigits(inDay % 60)}:${second}`;
  return date && `${date} ${time}${fraction}`;
}

function dayAfter(day: string, days: number): string | undefined {
  const date = new Date(day);
  date.setUTCDate(date.getUTCDate() + days);
  const year = date.getUTCFullYear();
  return year < 0 ? undefined : spelt(year, date.getUTCMonth() + 1, date.getUTCDate());
}

/** Fewer dates than this against a stated order may be slips of the hand. */
const DATES_TO_OVERRULE = 3;

/** What one column's values say of its order. */
export class DayOrderEvidence {
  /** The first few dates that can have only one order: the text of each, by its day. */
  private readonly proofs = { dmy: new Map<string, string>(), mdy: new Map<string, string>() };
  private twoWayDate?: string;

  /** Whether adding the text would tell it anything new. */
  isNews(text: string): boolean {
    const { dmy, mdy } = readDay(text);
    if (dmy === mdy) return false;
    if (dmy && mdy) return this.twoWayDate === undefined;
    const proofs = this.proofs[dmy ? 'dmy' : 'mdy'];
    return proofs.size < DATES_TO_OVERRULE && !proofs.has((dmy ?? mdy)!);
  }

  add(text: string): void {
    if (!this.isNews(text)) return;
    const { dmy, mdy } = readDay(text);
    if (dmy && mdy) this.twoWayDate = text;
    else this.proofs[dmy ? 'dmy' : 'mdy'].set((dmy ?? mdy)!, text);
  }

  /** The one order that the column shows. */
  get order(): DayOrder | undefined {
    const { dmy, mdy } = this.proofs;
    return dmy.size > 0 === mdy.size > 0 ? undefined : dmy.size > 0 ? 'dmy' : 'mdy';
  }

  get showsBoth(): boolean {
    return this.proofs.dmy.size > 0 && this.proofs.mdy.size > 0;
  }

  /** A date that cannot be read until the order is stated. */
  get unreadable(): string | undefined {
    return this.order ? undefined : this.twoWayDate;
  }

  /** A date that belies a stated order, in a column that does not go on to overrule it. */
  objectionTo(stated: DayOrder): string | undefined {
    const against = this.proofs[otherOrder(stated)];
    const overrules = against.size >= DATES_TO_OVERRULE && this.unreadable === undefined;
    return overrules ? undefined : [...against.values()][0];
  }
}
