import type { TimeUnit } from 'hyparquet';
import type { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import type { ColumnType } from '../../../join/columns/columnTypes';
import type { Digits } from './valueTypes';

/** The writing library has types of its own for these, and does not export them. */
export type Footer = Parameters<typeof writeMetadata>[1];
export type SchemaElement = Footer['schema'][number];

export type StoredValue = string | number | bigint | boolean | Uint8Array;

/** How a column is declared in a file, and how its cells become values there. */
export interface StoredColumn {
  element: Omit<SchemaElement, 'name'>;
  parse: (cell: string) => StoredValue;
}

const UNITS: Record<Digits, TimeUnit> = { 3: 'MILLIS', 6: 'MICROS', 9: 'NANOS' };
const DAY_MILLIS = 86_400_000;
/** These stand for infinity, as they do in DuckDB. */
const LARGEST = { int32: 2 ** 31 - 1, int64: 2n ** 63n - 1n };

export const TEXT_ELEMENT = { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } } as const;

/** Both generations of annotation are given wherever the older one is true. */
export function storedColumn(type: ColumnType): StoredColumn {
  switch (type.kind) {
    case 'untyped':
    case 'text':
      return { element: TEXT_ELEMENT, parse: String };
    case 'json':
      return { element: { type: 'BYTE_ARRAY', converted_type: 'JSON', logical_type: { type: 'JSON' } }, parse: String };
    case 'binary':
      return { element: { type: 'BYTE_ARRAY' }, parse: (cell) => Buffer.from(cell, 'hex') };
    case 'boolean':
      return { element: { type: 'BOOLEAN' }, parse: (cell) => cell === 'true' };
    case 'integer':
      return integerColumn(type.bits, type.unsigned);
    case 'decimal':
      return decimalColumn(type.precision, type.scale);
    case 'float':
      return type.bits === 32
        ? { element: { type: 'FLOAT' }, parse: (cell) => Math.fround(Number(cell)) }
        : { element: { type: 'DOUBLE' }, parse: Number };
    case 'date':
      return { element: { type: 'INT32', converted_type: 'DATE', logical_type: { type: 'DATE' } }, parse: daysOf };
    case 'time': {
      const digits = type.digits === 9 ? 9 : 6;
      const logical_type = { type: 'TIME', isAdjustedToUTC: false, unit: UNITS[digits] } as const;
      return { element: { type: 'INT64', logical_type }, parse: (cell) => ticksOfTime(cell, digits) };
    }
    case 'timestamp': {
      const { utc, digits } = type;
      const logical_type = { type: 'TIMESTAMP', isAdjustedToUTC: utc, unit: UNITS[digits] } as const;
      const converted_type = !utc || digits === 9 ? undefined : digits === 3 ? 'TIMESTAMP_MILLIS' : 'TIMESTAMP_MICROS';
      return { element: { type: 'INT64', logical_type, converted_type }, parse: (cell) => ticksOf(cell, digits) };
    }
  }
}

function integerColumn(bits: 32 | 64, unsigned?: boolean): StoredColumn {
  // The library writes the newer annotation's width in a form that DuckDB refuses.
  const converted_type = unsigned ? (`UINT_${bits}` as const) : undefined;
  return { element: { type: `INT${bits}`, converted_type }, parse: bits === 32 ? Number : BigInt };
}

function decimalColumn(precision: number, scale: number): StoredColumn {
  const bits = (10n ** BigInt(precision)).toString(2).length + 1;
  const storage =
    bits <= 64
      ? ({ type: bits <= 32 ? 'INT32' : 'INT64' } as const)
      : ({ type: 'FIXED_LEN_BYTE_ARRAY', type_length: Math.ceil(bits / 8) } as const);
  const logical_type = { type: 'DECIMAL', precision, scale } as const;
  return {
    element: { ...storage, converted_type: 'DECIMAL', precision, scale, logical_type },
    parse: (cell) => unscaled(cell, scale),
  };
}

/** `1.5` at a scale of 2 is 150. */
function unscaled(decimal: string, scale: number): bigint {
  const [whole, fraction = ''] = decimal.split('.');
  return BigInt(whole + fraction.padEnd(scale, '0'));
}

/** 1 for `infinity`, -1 for `-infinity`, and otherwise 0. */
const infinityOf = (cell: string): number => (cell === 'infinity' ? 1 : cell === '-infinity' ? -1 : 0);

const daysOf = (date: string): number => infinityOf(date) * LARGEST.int32 || Date.parse(date) / DAY_MILLIS;

function ticksOfTime(time: string, digits: Digits): bigint {
  const [hours, minutes, seconds = '0'] = time.split(':');
  return BigInt(Number(hours) * 3600 + Number(minutes) * 60) * 10n ** BigInt(digits) + unscaled(seconds, digits);
}

/** A date alone is its midnight. */
function ticksOf(timestamp: string, digits: Digits): bigint {
  if (infinityOf(timestamp)) return BigInt(infinityOf(timestamp)) * LARGEST.int64;
  const [date, time = '00:00'] = timestamp.replace('Z', '').split('T');
  return BigInt(Date.parse(date!)) * 10n ** BigInt(digits - 3) + ticksOfTime(time, digits);
}

/** In 64 bits, nanoseconds reach only from 1677 to 2262. */
export function fitsNanoseconds(timestamp: string): boolean {
  const ticks = ticksOf(timestamp, 9);
  return !infinityOf(timestamp) && BigInt.asIntN(64, ticks) === ticks;
}
