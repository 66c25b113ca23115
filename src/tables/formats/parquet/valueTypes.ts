import type { SchemaElement, TimeUnit } from 'hyparquet';
import type { ColumnType } from '../../../join/columns/columnTypes';

export type Digits = 3 | 6 | 9;

/** What a stored value means, whichever generation of annotations says so. */
export type ValueType =
  | { kind: 'text' | 'json' | 'boolean' | 'date' | 'binary' | 'uuid' | 'interval' | 'geometry' }
  /** Bytes that may be either text or binary, since Hive and Impala leave their strings unmarked. */
  | { kind: 'unmarked' }
  /** Its writer saw only NULLs. */
  | { kind: 'untyped' }
  | { kind: 'integer'; bits: 32 | 64; unsigned?: boolean }
  | { kind: 'decimal'; precision: number; scale: number }
  | { kind: 'float'; bits: 16 | 32 | 64 }
  | { kind: 'time'; digits: Digits }
  | { kind: 'timestamp'; utc: boolean; digits: Digits };

/** What our own files give as their writer. */
export const WRITER_NAME = 'Cogroup';

const DIGITS: Record<TimeUnit, Digits> = { MILLIS: 3, MICROS: 6, NANOS: 9 };
const MOST_DECIMAL_DIGITS = 1000;

export function valueTypeOf(element: SchemaElement): ValueType {
  const { type, logical_type: logical, converted_type: converted } = element;
  if (logical?.type === 'DECIMAL' || converted === 'DECIMAL') return decimalType(element);
  if (logical?.type === 'NULL') return { kind: 'untyped' };
  switch (type) {
    case 'BOOLEAN':
      return { kind: 'boolean' };
    case 'FLOAT':
    case 'DOUBLE':
      return { kind: 'float', bits: type === 'FLOAT' ? 32 : 64 };
    case 'INT32':
    case 'INT64':
      return wholeNumberType(element, type === 'INT32' ? 32 : 64);
    case 'INT96':
      return { kind: 'timestamp', utc: false, digits: 9 };
    case 'BYTE_ARRAY':
    case 'FIXED_LEN_BYTE_ARRAY':
    case undefined:
      return bytesType(element);
  }
}

function decimalType(element: SchemaElement): ValueType {
  const { precision = 0, scale = 0 } = element.logical_type?.type === 'DECIMAL' ? element.logical_type : element;
  const isPossible = scale >= 0 && scale <= precision && precision <= MOST_DECIMAL_DIGITS;
  if (!isPossible || scale !== (element.scale ?? scale)) throw new Error('a decimal has an impossible type');
  return { kind: 'decimal', precision, scale };
}

function wholeNumberType(
  { logical_type: logical, converted_type: converted }: SchemaElement,
  bits: 32 | 64,
): ValueType {
  if (logical?.type === 'TIME') return { kind: 'time', digits: DIGITS[logical.unit] };
  if (logical?.type === 'TIMESTAMP') {
    return { kind: 'timestamp', utc: logical.isAdjustedToUTC, digits: DIGITS[logical.unit] };
  }
  if (logical?.type === 'DATE' || converted === 'DATE') return { kind: 'date' };
  const digits = converted?.endsWith('_MILLIS') ? 3 : 6;
  if (converted?.startsWith('TIME_')) return { kind: 'time', digits };
  if (converted?.startsWith('TIMESTAMP_')) return { kind: 'timestamp', utc: false, digits };
  const unsigned = logical?.type === 'INTEGER' ? !logical.isSigned : converted?.startsWith('UINT_');
  return unsigned ? { kind: 'integer', bits, unsigned } : { kind: 'integer', bits };
}

/** For each annotation of bytes, its type, and its width if that is fixed. */
const ANNOTATED_BYTES: Record<string, [ValueType, number?]> = {
  STRING: [{ kind: 'text' }],
  UTF8: [{ kind: 'text' }],
  ENUM: [{ kind: 'text' }],
  JSON: [{ kind: 'json' }],
  BSON: [{ kind: 'binary' }],
  GEOMETRY: [{ kind: 'geometry' }],
  GEOGRAPHY: [{ kind: 'geometry' }],
  UUID: [{ kind: 'uuid' }, 16],
  INTERVAL: [{ kind: 'interval' }, 12],
  FLOAT16: [{ kind: 'float', bits: 16 }, 2],
};

function bytesType({ logical_type, converted_type, type_length }: SchemaElement): ValueType {
  const [type, width = type_length] = ANNOTATED_BYTES[logical_type?.type ?? converted_type ?? ''] ?? [];
  return type && width === type_length ? type : { kind: 'unmarked' };
}

export function columnTypeOf(type: ValueType): ColumnType {
  switch (type.kind) {
    case 'unmarked':
    case 'uuid':
    case 'interval':
      return { kind: 'text' };
    case 'geometry':
      return { kind: 'json' };
    case 'float':
      return { kind: 'float', bits: type.bits === 64 ? 64 : 32 };
    case 'integer':
    case 'decimal':
    case 'time':
    case 'timestamp':
      return type;
    case 'untyped':
    case 'text':
    case 'json':
    case 'boolean':
    case 'date':
    case 'binary':
      return { kind: type.kind };
  }
}
