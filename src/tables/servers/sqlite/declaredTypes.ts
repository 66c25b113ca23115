import { TEXT, type ColumnType } from '../../../join/columns/columnTypes';

const INTEGER: ColumnType = { kind: 'integer', bits: 64 };
const FLOAT: ColumnType = { kind: 'float', bits: 64 };
const BINARY: ColumnType = { kind: 'binary' };

/** SQLite's own rules for a column's affinity. BLOB is not among them, since it may only mean that there is none. */
const AFFINITIES: [RegExp, ColumnType][] = [
  [/INT/i, INTEGER],
  [/CHAR|CLOB|TEXT/i, TEXT],
  [/REAL|FLOA|DOUB/i, FLOAT],
];

/** These mean nothing to SQLite, and are believed where they are kept as text. A date may be a count of seconds. */
const OF_TEXT: [RegExp, ColumnType][] = [
  [/^(DATETIME|TIMESTAMP)/i, { kind: 'timestamp', utc: false, digits: 6 }],
  [/^DATE$/i, { kind: 'date' }],
  [/^TIME$/i, { kind: 'time' }],
  [/^JSON$/i, { kind: 'json' }],
];

const firstMatch = (rules: [RegExp, ColumnType][], declared: string): ColumnType | undefined =>
  rules.find(([pattern]) => pattern.test(declared))?.[1];

/** `stored` gives the kinds of value, other than NULL, that the column's first rows have, as `typeof` names them. */
export function typeOf(declared: string, stored: () => string[]): ColumnType {
  const affinity = firstMatch(AFFINITIES, declared);
  if (affinity) return affinity;
  if (/^BOOL/i.test(declared)) return { kind: 'boolean' };
  const kinds = stored();
  const areAll = (...some: string[]): boolean => kinds.every((kind) => some.includes(kind));
  const [, digits, places = 0] = /^(?:DECIMAL|NUMERIC)\s*\(\s*(\d\d?)\s*(?:,\s*(\d\d?)\s*)?\)/i.exec(declared) ?? [];
  const [precision, scale] = [Number(digits), Number(places)];
  if (precision > 0 && scale <= precision) return { kind: 'decimal', precision, scale };
  if (/BLOB/i.test(declared) && areAll('blob')) return BINARY;
  if (areAll('text')) return firstMatch(OF_TEXT, declared) ?? TEXT;
  if (areAll('blob')) return BINARY;
  return areAll('integer') ? INTEGER : areAll('integer', 'real') ? FLOAT : TEXT;
}
