import { escapeIdentifier, type FieldDef } from 'pg';
import { DECIMAL_DIGITS, TEXT, type ColumnType } from '../../../join/columns/columnTypes';
import type { Cell } from '../../../join/keys/keys';
import { SAMPLED } from '../databaseTable';

interface Reading {
  type: ColumnType | ((modifier: number, sample: Cell[]) => ColumnType);
  /** Where the server's own spelling would not meet the same value from elsewhere. */
  spelt?: (column: string) => string;
  isLong?: boolean;
}

const asText = (column: string): string => `${column}::pg_catalog.text`;
const JSON_TEXT: Reading = { type: { kind: 'json' }, isLong: true };
const LONG_TEXT: Reading = { type: TEXT, isLong: true };

/** A modifier is the digits of a second that are kept, or -1 for all six. */
const timestamp = (utc: boolean) => (modifier: number) =>
  ({ kind: 'timestamp', utc, digits: modifier >= 0 && modifier <= 3 ? 3 : 6 }) as const;

/** By the numbers of the built-in types. A domain is described as the type that it is based on. */
const READINGS: Record<number, Reading> = {
  /* boolean */ 16: { type: { kind: 'boolean' }, spelt: asText },
  /* bytea */ 17: {
    type: { kind: 'binary' },
    spelt: (column) => `pg_catalog.upper(pg_catalog.encode(${column}, 'hex') COLLATE "C")`,
    isLong: true,
  },
  /* bigint */ 20: { type: { kind: 'integer', bits: 64 } },
  /* smallint */ 21: { type: { kind: 'integer', bits: 32 } },
  /* integer */ 23: { type: { kind: 'integer', bits: 32 } },
  /* text */ 25: LONG_TEXT,
  /* oid */ 26: { type: { kind: 'integer', bits: 32, unsigned: true } },
  /* json */ 114: JSON_TEXT,
  /* xml */ 142: LONG_TEXT,
  /* real */ 700: { type: { kind: 'float', bits: 32 } },
  /* double precision */ 701: { type: { kind: 'float', bits: 64 } },
  /* money */ 790: { type: decimal, spelt: (column) => `${column}::pg_catalog.numeric` },
  /* char(n), without its padding */ 1042: { type: TEXT, spelt: asText, isLong: true },
  /* varchar */ 1043: LONG_TEXT,
  /* date */ 1082: { type: { kind: 'date' } },
  /* time */ 1083: { type: { kind: 'time' } },
  /* timestamp */ 1114: { type: timestamp(false) },
  /* timestamptz */ 1184: { type: timestamp(true), spelt: (column) => `${column} AT TIME ZONE 'UTC'` },
  /* numeric */ 1700: { type: decimal },
  /* jsonb */ 3802: JSON_TEXT,
};

/** A modifier is 4 more than the precision and the scale, in 16 bits each. With none, the sample shows a scale. */
function decimal(modifier: number, sample: Cell[]): ColumnType {
  const [precision, scale] = [(modifier - 4) >> 16, (modifier - 4) & 0xffff];
  if (modifier >= 0 && scale <= precision) return { kind: 'decimal', precision, scale };
  const seen = sample.reduce((most, cell) => Math.max(most, cell?.split('.')[1]?.length ?? 0), 0);
  return seen < DECIMAL_DIGITS ? { kind: 'decimal', precision: DECIMAL_DIGITS, scale: seen } : TEXT;
}

export function typeOf({ dataTypeID, dataTypeModifier }: FieldDef, sample: Cell[]): ColumnType {
  const type = READINGS[dataTypeID]?.type ?? TEXT;
  return typeof type === 'function' ? type(dataTypeModifier, sample) : type;
}

/** The SQL for a column's cells. */
export function selected({ name, dataTypeID }: FieldDef): string {
  const column = escapeIdentifier(name);
  return READINGS[dataTypeID]?.spelt?.(column) ?? column;
}

export const cutShort = (field: FieldDef): string =>
  READINGS[field.dataTypeID]?.isLong
    ? `pg_catalog.left(${asText(selected(field))}, ${SAMPLED.cellLength})`
    : selected(field);
