// What a cell's format says of its number (ECMA-376, part 1, 18.8.30 and 18.8.31).
import { TEXT, type ColumnType } from '../../../join/columns/columnTypes';
import { DOUBLE, momentType } from '../../typing/typeSurvey';
import { NUMBER, SAFE_DIGITS, withoutLastZeros } from '../../typing/values';
import { dateText, durationText, isoOfSerial, isSerial, type Epoch } from './serials';
import { zeroPadder } from './zeroPadding';

/** Any number has the type `DOUBLE`, until its whole column has been seen. */
export interface SheetValue {
  text: string;
  type: ColumnType;
}

/** Gives a stored number as its user knows it: a date as ISO text, and 7 under the format 000 as 007. */
export type NumberReader = (stored: string) => SheetValue;

/** Excel's own limit, which also keeps the patterns here cheap. */
const CODE_LENGTH = 255;
const BUILT_IN_DURATIONS = [46, 79];
/** The ranges of built-in formats that show dates or times, the East Asian and Thai ones included. */
const BUILT_IN_DATES = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
] as const;
const LITERALS_AND_TAGS = /"[^"]*"|[\\_*].|\[(?![hmsชนท]+\])[^\]]*\]|general|standard/gi;
/** Buddhist and imperial years, eras, weekdays and the Thai codes. Beside digits they are an exponent or a unit. */
const RARER_DATE_CODES = /[begวดปชนท]|aaa/i;

function kindOf(id: number, code?: string): 'date' | 'duration' | 'number' {
  if (code === undefined) {
    if (BUILT_IN_DURATIONS.includes(id)) return 'duration';
    return BUILT_IN_DATES.some(([from, to]) => id >= from && id <= to) ? 'date' : 'number';
  }
  const bare = code.replace(LITERALS_AND_TAGS, '');
  if (bare.includes('[')) return 'duration';
  const hasDigits = /[0#?]/.test(bare.replace(/ท\.0+/, ''));
  return /[ymdhs]/i.test(bare) || (RARER_DATE_CODES.test(bare) && !hasDigits) ? 'date' : 'number';
}

/** `isVerbatim` is for the cells that Cogroup wrote, which keep the spelling that their format shows. */
export function numberReader(id: number, given: string | undefined, epoch: Epoch, isVerbatim: boolean): NumberReader {
  const code = given?.slice(0, CODE_LENGTH);
  const kind = kindOf(id, code);
  if (kind === 'number') {
    const pad = code === undefined ? undefined : zeroPadder(code);
    if (!pad) return isVerbatim ? verbatimNumberReader(id, code) : readPlainNumber;
    return (stored) => {
      const plain = readPlainNumber(stored);
      const text = pad(plain.text);
      return text === plain.text ? plain : { text, type: TEXT };
    };
  }
  const showVerbatim = isVerbatim && code ? verbatimMomentShower(code, epoch) : undefined;
  return (stored) => {
    const serial = Number(stored);
    if (!isSerial(serial)) return readPlainNumber(stored);
    if (kind === 'duration') return { text: durationText(serial), type: TEXT };
    const text = showVerbatim?.(serial) ?? dateText(serial, epoch);
    return { text, type: momentType(text) };
  };
}

const numberValue = (text: string): SheetValue => ({ text, type: NUMBER.test(text) ? DOUBLE : TEXT });

/** Excel stores 0.1 + 0.2 as 0.30000000000000004, and shows 0.3. A long whole number is some other writer's id. */
export function readPlainNumber(stored: string): SheetValue {
  const value = Number(stored);
  if (!/[.e]/i.test(stored) || !Number.isFinite(value)) return numberValue(stored);
  return numberValue(String(stored.length > SAFE_DIGITS ? Number(value.toPrecision(SAFE_DIGITS)) : value));
}

function verbatimNumberReader(id: number, code?: string): NumberReader {
  // On saving, Excel gives `0.00` its built-in id.
  const scale = code === undefined ? (id === 2 ? 2 : undefined) : /^0\.(0+)$/.exec(code)?.[1]?.length;
  return (stored) => {
    const shortest = String(Number(stored));
    if (scale === undefined || !NUMBER.test(shortest) || shortest.includes('e+')) return numberValue(shortest);
    const [whole, fraction = ''] = withoutExponent(shortest).split('.');
    return numberValue(`${whole}.${fraction.padEnd(scale, '0')}`);
  };
}

const withoutExponent = (small: string): string =>
  small.replace(/(\d)\.?(\d*)e-(\d+)/, (_, first: string, rest: string, power: string) => {
    return `0.${'0'.repeat(Number(power) - 1)}${first}${rest}`;
  });

/** It gives nothing for a value of which the format would hide a part, as after an edit. */
function verbatimMomentShower(code: string, epoch: Epoch) {
  const parts = /^(yyyy-mm-dd)?([T ]?)((?:hh:mm(?::ss(?:\.0{1,3})?)?)?)(Z?)$/.exec(code.replace(/["\\]/g, ''));
  if (!parts) return undefined;
  const [, hasDate, separator, clock = '', zone] = parts;
  return (serial: number): string | undefined => {
    const [date = '', time = ''] = isoOfSerial(serial, epoch).split('T');
    const hidden = withoutLastZeros(time.slice(clock.length).replace(/\D/g, ''));
    if (hidden !== '' || (!hasDate && serial >= 1)) return undefined;
    return `${hasDate ? date : ''}${separator}${time.slice(0, clock.length)}${zone}`;
  };
}
