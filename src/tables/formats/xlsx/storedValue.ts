// A sheet stores numbers, dates and times alike as doubles. Each gets the format that shows it as its cell spelt it.
import { isNumeric, type ColumnType } from '../../../join/columns/columnTypes';
import { NOT_FINITE, parseMoment, PLAIN_NUMBER, SAFE_DIGITS, withoutLastZeros } from '../../typing/values';
import { DAY_MS, SERIAL_OF_1970 } from './serials';

/** Before this day, programs disagree by one about what a serial number means. */
const FIRST_DAY = '1900-03-01';
/** Excel's limits on the zeros in a format. */
const MOST_DECIMALS = { number: 30, second: 3 };
/** General rounds a longer number, or gives it an exponent. */
const GENERAL_LENGTH = 11;
/** Excel has no subnormal numbers. */
const SMALLEST = 2 ** -1022;

export interface StoredValue {
  value: string;
  format: string;
}

/** Whether a sheet holds the value exactly. It must be one of its type. */
export function fitsInSheet(text: string, type: ColumnType): boolean {
  if (isNumeric(type)) {
    const [, whole, fraction = ''] = PLAIN_NUMBER.exec(text) ?? [];
    if (fraction.length > MOST_DECIMALS.number) return false;
    if (type.kind === 'float') return Number(text) === 0 || !(Math.abs(Number(text)) < SMALLEST);
    return (whole + withoutLastZeros(fraction)).replace(/^0+/, '').length <= SAFE_DIGITS;
  }
  const moment = parseMoment(text);
  if (!moment) return true;
  const { date, fraction, zone } = moment;
  return (!date || date >= FIRST_DAY) && withoutLastZeros(fraction).length <= MOST_DECIMALS.second && zone.length <= 1;
}

const decimals = (count: number): string => (count > 0 ? `.${'0'.repeat(count)}` : '');

/** Nothing for NaN and the infinities, which stay text. */
export function storedNumber(text: string, { kind }: ColumnType): StoredValue | undefined {
  if (NOT_FINITE.test(text)) return undefined;
  const [, whole, fraction = ''] = PLAIN_NUMBER.exec(text) ?? [];
  const isShortest = kind !== 'decimal' && !fraction.endsWith('0');
  const isGeneral =
    whole === undefined ||
    (isShortest && (text.length <= GENERAL_LENGTH || (whole + fraction).replace(/^0+/, '').length > SAFE_DIGITS));
  // Small numbers would come back with an exponent.
  const isTiny = whole === '0' && fraction.startsWith('000000');
  return { value: text, format: isGeneral && !isTiny ? 'General' : `0${decimals(fraction.length)}` };
}

export function storedMoment(text: string): StoredValue {
  const { date, separator, time, fraction, zone } = parseMoment(text)!;
  const millis = Date.parse(`${date || '1970-01-01'}T${time || '00:00'}Z`) + Math.round(Number(`0.${fraction}`) * 1000);
  const clock = 'hh:mm:ss'.slice(0, time.length) + decimals(Math.min(fraction.length, MOST_DECIMALS.second));
  return {
    value: String(millis / DAY_MS + (date ? SERIAL_OF_1970[1900] : 0)),
    format: `${date && 'yyyy-mm-dd'}${separator === 'T' ? '"T"' : separator}${clock}${zone && '"Z"'}`,
  };
}
