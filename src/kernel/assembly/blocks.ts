// Which records make each row. ../blocks.ts has the same in the host's terms.
import { Bytes } from './bytes';
import { VALUE } from './records';

/**
 * A row for each of some left records with each of some right ones. A side with a count of 0 is absent.
 * Its first record is known by a place in its side's list, and once the block is bound, by an address.
 */
@unmanaged
export class Block {
  layout!: i32;
  left!: u32;
  leftCount!: u32;
  right!: u32;
  rightCount!: u32;
}

export const BLOCK = offsetof<Block>();

export function blockAt(at: usize): Block {
  return changetype<Block>(at);
}

/** In the place of a layout. */
export const NO_ROW: i32 = -1;

/** The layouts of a group's pairs, and of its left and right records by themselves. */
@unmanaged
class GroupRows {
  pairs!: i32;
  lefts!: i32;
  rights!: i32;
}

/** Takes down blocks, and keeps their rows from one up to another. `step` is how far apart a side's records are. */
export class Pairings {
  readonly blocks: Bytes;
  private seen: i64 = 0;

  constructor(
    private readonly from: i64,
    private readonly to: i64,
    private readonly step: u32,
    expected: usize,
  ) {
    this.blocks = new Bytes(expected * BLOCK);
  }

  get isFull(): bool {
    return this.seen >= this.to;
  }

  addGroup(rows: GroupRows, left: u32, lefts: u32, right: u32, rights: u32): void {
    if (rows.pairs !== NO_ROW) this.add(rows.pairs, left, lefts, right, rights);
    if (rows.lefts !== NO_ROW && lefts > 0) this.add(rows.lefts, left, lefts, 0, 0);
    if (rows.rights !== NO_ROW && rights > 0) this.add(rows.rights, 0, 0, right, rights);
  }

  add(layout: i32, left: u32, lefts: u32, right: u32, rights: u32): void {
    const first = this.seen;
    this.seen += i64(max<u32>(lefts, 1)) * max<u32>(rights, 1);
    if (first >= this.from && this.seen <= this.to) this.keep(layout, left, lefts, right, rights);
    else if (this.seen > this.from) this.keepPart(layout, left, lefts, right, rights, first);
  }

  /** What is kept of a block is the rest of one left record's rows, then whole ones, and then the start of one. */
  private keepPart(layout: i32, left: u32, lefts: u32, right: u32, rights: u32, first: i64): void {
    const width = i64(max<u32>(rights, 1));
    for (let row = max(this.from - first, 0), end = min(this.seen, this.to) - first; row < end;) {
      const across = row % width;
      const down = across > 0 ? 1 : max((end - row) / width, 1);
      const along = min(width - across, end - row);
      const firstLeft = left + this.step * u32(row / width);
      this.keep(layout, firstLeft, min(u32(down), lefts), right + this.step * u32(across), min(u32(along), rights));
      row += down * along;
    }
  }

  private keep(layout: i32, left: u32, lefts: u32, right: u32, rights: u32): void {
    const block = blockAt(this.blocks.extend(BLOCK));
    block.layout = layout;
    block.left = left;
    block.leftCount = lefts;
    block.right = right;
    block.rightCount = rights;
  }
}

/** `rule` has the rows of a group that one side alone has, and then of one that both have. */
export function rowsFor(rule: Bytes, isMatched: bool): GroupRows {
  return changetype<GroupRows>(rule.start + u32(isMatched) * offsetof<GroupRows>());
}

/**
 * The blocks of some key groups, whose records follow one another. `sizes` has each one's left and right count, and
 * `silent`, unless it is empty, a byte that is set for each that has no rows.
 */
export function pairGroups(sizes: Bytes, silent: Bytes, rule: Bytes, from: f64, to: f64): Bytes {
  const pairings = new Pairings(i64(from), i64(to), 1, sizes.length / 8);
  let left: u32 = 0;
  let right: u32 = 0;
  for (let at = sizes.start, flag = silent.start; at < sizes.end && !pairings.isFull; at += 8, flag++) {
    const lefts = load<u32>(at);
    const rights = load<u32>(at + 4);
    if (flag >= silent.end || !load<bool>(flag))
      inline.always(pairings.addGroup(rowsFor(rule, min(lefts, rights) > 0), left, lefts, right, rights));
    left += lefts;
    right += rights;
  }
  return pairings.blocks;
}

export function firstOfSide(blocks: Bytes, isLeft: bool): usize {
  return blocks.start + (isLeft ? offsetof<Block>('left') : offsetof<Block>('right'));
}

/** The first and the end of the records that the blocks use of one side. */
export function usedBy(blocks: Bytes, isLeft: bool): Bytes {
  let first = u32.MAX_VALUE;
  let end: u32 = 0;
  for (let at = firstOfSide(blocks, isLeft), stop = blocks.end; at < stop; at += BLOCK) {
    const count = load<u32>(at + 4);
    first = select(min(first, load<u32>(at)), first, count > 0);
    end = select(max(end, load<u32>(at) + count), end, count > 0);
  }
  const used = new Bytes(8);
  used.push(min(first, end));
  used.push(end);
  return used;
}

/** Binds one side of the blocks to a list, which starts with the record at the place `first`. */
export function bind(blocks: Bytes, isLeft: bool, values: Bytes, first: u32): void {
  for (let at = firstOfSide(blocks, isLeft), stop = blocks.end, list = values.start; at < stop; at += BLOCK)
    store<usize>(at, list + (load<u32>(at) - first) * VALUE);
}
