import { commonType, DECIMAL_DIGITS, TEXT, UNTYPED, type ColumnType } from '../../join/columns/columnTypes';
import { spellerOf } from './spelling';
import { DOUBLE_DIGITS, parseMoment, PLAIN_NUMBER, SAFE_DIGITS, withoutLastZeros } from './values';

const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
/** A whole number with no more digits than this is sure to fit in 64 bits. */
const INT64_DIGITS = 18;

export const BOOLEAN: ColumnType = { kind: 'boolean' };
export const DOUBLE: ColumnType = { kind: 'float', bits: 64 };
const INT64: ColumnType = { kind: 'integer', bits: 64 };
const spellInt64 = spellerOf(INT64);

/** Finds a column's type from all its values, for the sources in which only a value has one. */
export class TypeSurvey {
  private others = UNTYPED;
  private mostWholeDigits = 0;
  private mostDigits = 0;
  private leastScale = Infinity;
  private mostScale = 0;
  private hasExponent = false;
  private hasLastZero = false;
  private passesInt64 = false;

  add(type: ColumnType): void {
    if (type !== this.others) this.others = commonType(this.others, type);
  }

  /** The number must be in JSON's grammar. */
  addNumber(bytes: Buffer, start = 0, end = bytes.length): void {
    const first = bytes[start] === MINUS ? start + 1 : start;
    let at = first;
    while (at < end && bytes[at]! >= ZERO && bytes[at]! <= NINE) at++;
    const whole = at - first;
    let scale = 0;
    if (at < end && bytes[at] === POINT) {
      for (at++; at < end && bytes[at]! <= NINE; at++) scale++;
      if (bytes[at - 1] === ZERO) this.hasLastZero = true;
    }
    if (at < end) this.hasExponent = true;
    if (whole > this.mostWholeDigits) this.mostWholeDigits = whole;
    if (scale < this.leastScale) this.leastScale = scale;
    if (scale > this.mostScale) this.mostScale = scale;
    if (whole > INT64_DIGITS) this.passesInt64 ||= !spellInt64(bytes.toString('latin1', start, end));
    if (whole + scale <= this.mostDigits) return;
    let digits = whole + scale;
    for (at = first; at < end && (bytes[at] === ZERO || bytes[at] === POINT); at++) if (bytes[at] === ZERO) digits--;
    if (digits > this.mostDigits) this.mostDigits = digits;
  }

  /** Takes in a survey of other values, which may be a copy from another thread. */
  merge(other: TypeSurvey): void {
    this.add(other.others);
    this.mostWholeDigits = Math.max(this.mostWholeDigits, other.mostWholeDigits);
    this.mostDigits = Math.max(this.mostDigits, other.mostDigits);
    this.leastScale = Math.min(this.leastScale, other.leastScale);
    this.mostScale = Math.max(this.mostScale, other.mostScale);
    this.hasExponent ||= other.hasExponent;
    this.hasLastZero ||= other.hasLastZero;
    this.passesInt64 ||= other.passesInt64;
  }

  /** Untyped if there was no value. `mixed` is for numbers that share the column with anything else. */
  type(mixed = TEXT): ColumnType {
    if (this.mostWholeDigits === 0) return this.others;
    return this.others.kind === 'untyped' ? this.numberType() : mixed;
  }

  /** A decimal where a double would lose something: the zero of `10.50`, or digits. */
  private numberType(): ColumnType {
    const { mostScale: scale } = this;
    const digits = this.mostWholeDigits + scale;
    if (this.hasExponent || digits > DECIMAL_DIGITS) return DOUBLE;
    if (scale === 0 && !this.passesInt64) return INT64;
    const needsDecimal = this.mostDigits > DOUBLE_DIGITS || (this.hasLastZero && this.leastScale === scale);
    if (!needsDecimal) return DOUBLE;
    return { kind: 'decimal', precision: digits <= INT64_DIGITS ? INT64_DIGITS : DECIMAL_DIGITS, scale };
  }
}

/** A number that a spreadsheet can show just as it is written: not `007`, `-0`, `1e5` or an id of 16 digits. */
export function looksLikeNumber(text: string): boolean {
  const [, whole, fraction = ''] = PLAIN_NUMBER.exec(text) ?? [];
  if (whole === undefined || (text.startsWith('-') && Number(text) === 0)) return false;
  const digits = whole + withoutLastZeros(fraction);
  return digits.length <= SAFE_DIGITS || digits.replace(/^0+/, '').length <= SAFE_DIGITS;
}

/** The type of a date, a time or a timestamp in ISO order. Anything else is text. */
export function momentType(text: string): ColumnType {
  const moment = parseMoment(text);
  if (!moment || moment.zone.length > 1) return TEXT;
  const { date, time, fraction, zone } = moment;
  if (!time) return { kind: 'date' };
  // 12:30 may as well be a score, or minutes and seconds.
  if (!date) return time.length > '12:30'.length && fraction.length <= 6 ? { kind: 'time' } : TEXT;
  if (fraction.length > 6) return TEXT;
  return { kind: 'timestamp', utc: zone === 'Z', digits: fraction.length > 3 ? 6 : 3 };
}
