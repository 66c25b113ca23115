import type { Blocks } from '../../kernel/rows';
import { LAYOUT } from './layouts';

export const BLOCK_NUMBERS = 5;

/**
 * Takes down which records make each row, a block of rows at a time, and keeps those from one row up to another.
 * A record is known by its place among its side's records in the segment.
 */
export class Pairings {
  private readonly numbers: Uint32Array;
  private length = 0;
  private seen = 0;

  /** A group makes one block, or two in a diff, but for the keyless one and those that are cut. */
  constructor(
    private readonly from: number,
    private readonly to: number,
    groups: number,
  ) {
    this.numbers = new Uint32Array(BLOCK_NUMBERS * (Math.min(2 * groups, to - from) + 4));
  }

  get isFull(): boolean {
    return this.seen >= this.to;
  }

  /** Each of some left records with each of some right ones. */
  pair(left: number, leftCount: number, right: number, rightCount: number): void {
    this.add(LAYOUT.pair, left, leftCount, right, rightCount);
  }

  leftAlone(first: number, count: number, hasPartner: boolean): void {
    if (count > 0) this.add(hasPartner ? LAYOUT.leftOnce : LAYOUT.leftOnly, first, count, 0, 0);
  }

  /** A diff's two rows for a record that changed. */
  beforeAndAfter(left: number, right: number): void {
    this.add(LAYOUT.leftOnce, left, 1, 0, 0);
    this.add(LAYOUT.rightOnce, 0, 0, right, 1);
  }

  rightAlone(first: number, count: number): void {
    if (count > 0) this.add(LAYOUT.rightOnly, 0, 0, first, count);
  }

  get blocks(): Blocks {
    return this.numbers.subarray(0, this.length);
  }

  private add(layout: number, left: number, leftCount: number, right: number, rightCount: number): void {
    const first = this.seen;
    this.seen += Math.max(1, leftCount) * Math.max(1, rightCount);
    if (this.seen <= this.from) return;
    if (first >= this.from && this.seen <= this.to) this.keep(layout, left, leftCount, right, rightCount);
    else this.keepPart(layout, left, leftCount, right, rightCount, first);
  }

  /** What is kept of a block is the rest of one left record's rows, then whole ones, and then the start of one. */
  private keepPart(
    layout: number,
    left: number,
    leftCount: number,
    right: number,
    rightCount: number,
    first: number,
  ): void {
    const width = Math.max(1, rightCount);
    const end = Math.min(this.seen, this.to) - first;
    for (let row = Math.max(0, this.from - first); row < end;) {
      const [down, across] = [Math.floor(row / width), row % width];
      const lefts = across > 0 ? 1 : Math.max(1, Math.floor((end - row) / width));
      const rights = Math.min(width - across, end - row);
      this.keep(layout, left + down, Math.min(lefts, leftCount), right + across, Math.min(rights, rightCount));
      row += lefts * rights;
    }
  }

  private keep(layout: number, left: number, leftCount: number, right: number, rightCount: number): void {
    const { numbers, length } = this;
    numbers[length] = layout;
    numbers[length + 1] = left;
    numbers[length + 2] = leftCount;
    numbers[length + 3] = right;
    numbers[length + 4] = rightCount;
    this.length += BLOCK_NUMBERS;
  }
}
