/** What a column holds, as its source says. A cell is always text; its type says how that text is spelt. */
export type ColumnType =
  /** From delimited text, which has no types. */
  | { kind: 'untyped' }
  | { kind: 'text' | 'boolean' | 'date' | 'json' }
  /** In hex. */
  | { kind: 'binary' }
  | { kind: 'integer'; bits: 32 | 64; unsigned?: boolean }
  | { kind: 'decimal'; precision: number; scale: number }
  | { kind: 'float'; bits: 32 | 64 }
  /** `digits` are those of a second's fraction. */
  | { kind: 'timestamp'; utc: boolean; digits: 3 | 6 | 9 }
  | { kind: 'time'; digits?: 3 | 6 | 9 };

export const UNTYPED: ColumnType = { kind: 'untyped' };

export const TEXT: ColumnType = { kind: 'text' };

export const isNumeric = ({ kind }: ColumnType): boolean =>
  kind === 'integer' || kind === 'decimal' || kind === 'float';

/** The most digits that other programs take in a decimal. */
export const DECIMAL_DIGITS = 38;

type Exact = Extract<ColumnType, { kind: 'integer' | 'decimal' }>;

const isExact = (type: ColumnType): type is Exact => type.kind === 'integer' || type.kind === 'decimal';

/**
 * The type for a column with values of both, as when the parts of a folder disagree.
 * Cells keep the spelling of their own type, and a float may not hold them all: see `typedResult`.
 */
export function commonType(a: ColumnType, b: ColumnType): ColumnType {
  if (a.kind === 'untyped' || b.kind === 'untyped') return a.kind === 'untyped' ? b : a;
  if (isExact(a) && isExact(b)) return commonExact(a, b);
  if (a.kind === 'float' && b.kind === 'float') return a.bits > b.bits ? a : b;
  if (isNumeric(a) && isNumeric(b)) return { kind: 'float', bits: 64 };
  if (a.kind === 'timestamp' && b.kind === 'timestamp') return a.utc !== b.utc ? TEXT : a.digits > b.digits ? a : b;
  if (a.kind === 'date' && b.kind === 'timestamp') return b.utc ? TEXT : b;
  if (a.kind === 'timestamp' && b.kind === 'date') return commonType(b, a);
  if (a.kind === 'time' && b.kind === 'time') return (a.digits ?? 6) > (b.digits ?? 6) ? a : b;
  return a.kind === b.kind ? a : TEXT;
}

function commonExact(a: Exact, b: Exact): ColumnType {
  if (a.kind === 'integer' && b.kind === 'integer') {
    if (!a.unsigned === !b.unsigned) return a.bits > b.bits ? a : b;
    if ((a.unsigned ? a : b).bits === 32) return { kind: 'integer', bits: 64 };
  }
  const scale = Math.max(...[a, b].map((type) => (type.kind === 'decimal' ? type.scale : 0)));
  const precision = Math.max(wholeDigits(a), wholeDigits(b)) + scale;
  const most = Math.max(DECIMAL_DIGITS, ...[a, b].map((type) => (type.kind === 'decimal' ? type.precision : 0)));
  return precision <= most ? { kind: 'decimal', precision, scale } : TEXT;
}

function wholeDigits(type: Exact): number {
  if (type.kind === 'decimal') return type.precision - type.scale;
  return type.bits === 32 ? 10 : type.unsigned ? 20 : 19;
}
