// The parts of a key that compare two columns by size, where the others ask for them to be equal.
import type { Both } from '../sides';

export const SIGNS = ['>=', '>', '<=', '<'] as const;
export type Sign = (typeof SIGNS)[number];

/** How a part of the key compares its left column with its right one. Without a sign, they must be equal. */
export interface Comparing {
  sign?: Sign;
  /** Of a left record's partners, only the nearest is kept: an as-of join. No other part may then have a sign. */
  closest?: boolean;
}

/** A part with a sign, by its columns' positions. */
export interface Comparison extends Both<number>, Comparing {
  sign: Sign;
}

export const hasSign = <Part extends Comparing>(part: Part): part is Part & { sign: Sign } => part.sign !== undefined;

/** A range join or an as-of join. */
export const compares = ({ on }: { on: Comparing[] }): boolean => on.some(hasSign);

export const isStrict = (sign: Sign): boolean => !sign.endsWith('=');

/** A left record's partners have the smaller values. */
export const looksBack = (sign: Sign): boolean => sign.startsWith('>');

const MIRRORED = { '>=': '<=', '>': '<', '<=': '>=', '<': '>' } as const;

/** The same condition, read from right to left. */
export const mirroredSign = (sign: Sign): Sign => MIRRORED[sign];

export const SYMBOLS: Record<Sign, string> = { '>=': '≥', '>': '>', '<=': '≤', '<': '<' };

/** Two comparisons that put one column between two of the other side: the lower bound, and then the upper. */
export function bandIn(comparisons: Comparison[]): [Comparison, Comparison] | undefined {
  for (const back of comparisons.filter(({ sign }) => looksBack(sign))) {
    const ahead = comparisons.filter(({ sign }) => !looksBack(sign));
    const other = ahead.find(({ left, right }) => left === back.left || right === back.right);
    if (other) return other.left === back.left ? [back, other] : [other, back];
  }
  return undefined;
}

/** The first is what records are sorted by, and the second rules out most of the rest. So a band's two go first. */
export const inSweepOrder = (comparisons: Comparison[]): Comparison[] => [
  ...new Set([...(bandIn(comparisons) ?? []), ...comparisons]),
];

/** The key of the one group that a join has when no part is equal. */
export const ONLY_GROUP = '*';
