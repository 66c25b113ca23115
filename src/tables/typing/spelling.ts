import type { ColumnType } from '../../join/columns/columnTypes';
import {
  DOUBLE_DIGITS,
  NOT_FINITE,
  NUMBER,
  parseMoment,
  PLAIN_NUMBER,
  SAFE_DIGITS,
  significantDigits,
  withoutLastZeros,
  type Moment,
} from './values';

/** Gives a value in its type's own spelling, or nothing if the type cannot hold it exactly. */
export type Speller = (text: string) => string | undefined;

type Of<Kind> = Extract<ColumnType, { kind: Kind }>;

/** 64 bits of nanoseconds reach over these years. */
const NANOSECOND_YEARS = { first: '1678', last: '2261' };

export function spellerOf(type: ColumnType): Speller {
  switch (type.kind) {
    case 'integer':
      return integerSpeller(type);
    case 'decimal':
      return (text) => spellDecimal(text, type);
    case 'float':
      return (text) => (NOT_FINITE.test(text) || isFloat(text, type) ? text : undefined);
    case 'boolean':
      return (text) => (/^(true|1)$/i.test(text) ? 'true' : /^(false|0)$/i.test(text) ? 'false' : undefined);
    case 'date':
      return (text) => (parseMoment(text)?.time === '' ? text : undefined);
    case 'time':
      return (text) => spellTime(text, type);
    case 'timestamp':
      return (text) => spellTimestamp(text, type);
    case 'binary':
      return (text) => (text.length % 2 === 0 && !/[^\da-f]/i.test(text) ? text.toLowerCase() : undefined);
    case 'json':
      return spellJson;
    case 'text':
    case 'untyped':
      return (text) => text;
  }
}

function integerSpeller({ bits, unsigned }: Of<'integer'>): Speller {
  const shape = unsigned ? /^(0|[1-9]\d{0,19})$/ : /^(0|-?[1-9]\d{0,18})$/;
  const safeLength = bits === 32 ? 9 : 18;
  const isInRange = (value: bigint): boolean =>
    value === (unsigned ? BigInt.asUintN(bits, value) : BigInt.asIntN(bits, value));
  return (text) => (shape.test(text) && (text.length <= safeLength || isInRange(BigInt(text))) ? text : undefined);
}

function spellDecimal(text: string, { precision, scale }: Of<'decimal'>): string | undefined {
  const [, whole, fraction = ''] = PLAIN_NUMBER.exec(text) ?? [];
  if (whole === undefined || (whole !== '0' && whole.length > precision - scale)) return undefined;
  if (fraction.length === scale) return text;
  const needed = withoutLastZeros(fraction);
  if (needed.length > scale) return undefined;
  return `${text.startsWith('-') ? '-' : ''}${whole}${scale > 0 ? '.' : ''}${needed.padEnd(scale, '0')}`;
}

/** Whether the nearest float, printed to as many digits, is the same number. */
function isFloat(text: string, { bits }: Of<'float'>): boolean {
  if (!NUMBER.test(text)) return false;
  if (bits === 64 && text.length <= SAFE_DIGITS && !/e/i.test(text)) return true;
  const nearest = bits === 32 ? Math.fround(Number(text)) : Number(text);
  if (String(nearest) === text) return true;
  const digits = significantDigits(text);
  if (digits === '') return true;
  if (digits.length > DOUBLE_DIGITS) return false;
  return [String(nearest), nearest.toExponential(digits.length - 1)].some((own) => significantDigits(own) === digits);
}

function clockText({ time, fraction }: Moment, mostDigits: number): string | undefined {
  const needed = withoutLastZeros(fraction);
  if (needed.length > mostDigits) return undefined;
  return `${(time || '00:00').padEnd('00:00:00'.length, ':00')}${needed && '.'}${needed}`;
}

function spellTime(text: string, { digits = 6 }: Of<'time'>): string | undefined {
  const moment = parseMoment(text);
  return moment?.date === '' ? clockText(moment, digits) : undefined;
}

/** In a column of instants, no zone means UTC, as it does for a key. */
function spellTimestamp(text: string, type: Of<'timestamp'>): string | undefined {
  const moment = parseMoment(text);
  if (!moment?.date || (moment.zone && !type.utc)) return undefined;
  const { date, time, fraction, zone } = moment;
  if (zone.length > 1) {
    const inUtc = new Date(`${date}T${time}${zone}`).toISOString().slice(0, -'.000Z'.length);
    return spellTimestamp(`${inUtc}.${fraction || 0}`, type);
  }
  const year = date.slice(0, 4);
  if (type.digits === 9 && (year < NANOSECOND_YEARS.first || year > NANOSECOND_YEARS.last)) return undefined;
  const clock = clockText(moment, type.digits);
  return clock && `${date}T${clock}${type.utc ? 'Z' : ''}`;
}

/** A line break can only stand between tokens, and would end a record of JSON Lines. */
function spellJson(text: string): string | undefined {
  try {
    JSON.parse(text);
    return text.replace(/[\r\n]\s*/g, '');
  } catch {
    return undefined;
  }
}
