// A block says which records make some rows: each of some left ones with each of some right ones.
import { SIDES, type Side } from '../join/sides';
import type { Blocks, BoundBlocks, Handle, Records } from './exports';
import type { Kernel } from './kernel';

/** A block's numbers, as in assembly/blocks.ts. Records are known by their places in their side's list. */
export const BLOCK = { layout: 0, left: 1, leftCount: 2, right: 3, rightCount: 4, numbers: 5 };

/** The layout of a row for each pair of a group's records, for each left one, and for each right one. */
export type GroupRows = Partial<Record<'pairs' | 'lefts' | 'rights', number>>;

/** What a group gives if both sides have it, and if one has. */
export interface RowRule {
  matched: GroupRows;
  unmatched: GroupRows;
}

/** As in assembly/blocks.ts. */
const NO_ROW = -1;

export function loadRule(kernel: Kernel, { matched, unmatched }: RowRule): Handle {
  const layouts = ({ pairs = NO_ROW, lefts = NO_ROW, rights = NO_ROW }: GroupRows) => [pairs, lefts, rights];
  return kernel.load(Int32Array.of(...layouts(unmatched), ...layouts(matched)));
}

/** Some rows, from one up to another. */
export interface Stretch {
  from: number;
  to: number;
}

/** `sizes` has each group's left and right count, and `silent` a 1 for each that has no rows. */
export function pairGroups(
  kernel: Kernel,
  { sizes, silent = new Uint8Array() }: { sizes: Uint32Array; silent?: Uint8Array },
  rule: RowRule,
  { from, to }: Stretch,
): Blocks {
  return kernel.exports.pairGroups(kernel.load(sizes), kernel.load(silent), loadRule(kernel, rule), from, to);
}

/** Fetches just the records that the blocks use, and points them there. */
export function bind(kernel: Kernel, blocks: Blocks, fetch: (side: Side, first: number, end: number) => Records) {
  for (const side of SIDES) {
    const [first, end] = kernel.numbers(kernel.exports.usedBy(blocks, side === 'left'));
    kernel.exports.bind(blocks, side === 'left', fetch(side, first!, end!), first!);
  }
  return blocks as number as BoundBlocks;
}
