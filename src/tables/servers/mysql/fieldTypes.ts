import type { FieldPacket } from 'mysql2';
import type { ColumnType } from '../../../join/columns/columnTypes';

const BINARY_CHARSET = 63;
const UNSIGNED_FLAG = 32;

/** The protocol's numbers for types. */
const FIELDS = {
  /** TINYINT, which BOOLEAN is, SMALLINT, MEDIUMINT and YEAR. */
  small: [1, 2, 9, 13],
  int: [3],
  bigint: [8],
  decimal: [0, 246],
  float: [4],
  double: [5],
  date: [10, 14],
  time: [11],
  datetime: [12],
  timestamp: [7],
  json: [245],
  /** Bytes if their charset is binary. Numbers, dates and JSON have that charset too, but are sent as text. */
  string: [15, 16, 242, 249, 250, 251, 252, 253, 254, 255],
};

/** What a column is declared as. MySQL lets some values past that, such as the date `0000-00-00`. */
export function typeOf(field: FieldPacket): ColumnType {
  const { columnType = 0, columnLength = 0, decimals, characterSet, extendedFormat } = field;
  const unsigned = (Number(field.flags) & UNSIGNED_FLAG) !== 0;
  const digits = decimals > 3 ? 6 : 3;
  // MariaDB's JSON is a LONGTEXT that says so.
  if (extendedFormat === 'json') return { kind: 'json' };
  const declared = (Object.keys(FIELDS) as (keyof typeof FIELDS)[]).find((name) => FIELDS[name].includes(columnType));
  switch (declared) {
    case 'small':
      return { kind: 'integer', bits: 32 };
    case 'int':
    case 'bigint':
      return { kind: 'integer', bits: declared === 'int' ? 32 : 64, ...(unsigned && { unsigned }) };
    case 'decimal':
      // Its length counts the point and the sign.
      return {
        kind: 'decimal',
        precision: columnLength - (decimals > 0 ? 1 : 0) - (unsigned ? 0 : 1),
        scale: decimals,
      };
    case 'float':
    case 'double':
      return { kind: 'float', bits: declared === 'float' ? 32 : 64 };
    case 'datetime':
    case 'timestamp':
      return { kind: 'timestamp', utc: declared === 'timestamp', digits };
    case 'date':
    case 'time':
    case 'json':
      return { kind: declared };
    case 'string':
      return { kind: characterSet === BINARY_CHARSET ? 'binary' : 'text' };
    case undefined:
      return { kind: 'text' };
  }
}
