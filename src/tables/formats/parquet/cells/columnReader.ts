import { isUtf8 } from 'node:buffer';
import { MIB } from '../../../../join/limits';
import type { BatchWriter } from '../../../../kernel/batch';
import type { Field } from '../schema';
import { CellQueue } from './cellQueue';
import type { LeafReader } from './leafReader';
import { NestedReader } from './nested';
import { notText } from './spellers';

/** The pages that the columns of one row group may hold between them. */
const HELD_BYTES = 16 * MIB;
/** Where the pages of all the columns would take this much, holding the first few saves next to no time. */
const FAR_TOO_MANY_BYTES = 16 * HELD_BYTES;

/** What the columns of a row group share. */
export interface Allowance {
  columns: number;
  heldBytes: number;
  /** For each column. */
  aheadBytes: number;
  /** A column that cannot hold its pages spells this share of their size each time that it loads them. */
  sharePerLoad: number;
}

/**
 * Gives one column's cells, a row at a time. It spells some way ahead, so that each column's loop runs hot, and so
 * that a table too wide to hold a page of every column can let pages go in between.
 */
export class ColumnReader {
  private readonly cells = new CellQueue();
  private heldBytes = 0;
  private leaves?: LeafReader[];

  constructor(
    private readonly field: Field,
    private readonly openLeaves: () => LeafReader[],
    private rowsLeft: number,
    private readonly allowance: Allowance,
  ) {}

  /** Every entry of the row group has been read. */
  get hasEnded(): boolean {
    return this.leaves?.every((leaf) => leaf.hasEnded) ?? false;
  }

  addCell(writer: BatchWriter): void {
    if (this.cells.isEmpty) this.readAhead();
    this.cells.moveNextTo(writer);
  }

  close(): void {
    for (const leaf of this.leaves ?? []) leaf.release();
    this.cells.free();
  }

  private readAhead(): void {
    const { allowance, cells } = this;
    const leaves = (this.leaves ??= this.openLeaves());
    const held = (): number => leaves.reduce((sum, leaf) => sum + leaf.heldBytes, 0);
    allowance.heldBytes -= this.heldBytes;
    for (const leaf of leaves) leaf.resume();

    cells.clear();
    this.spell(leaves, allowance.aheadBytes);
    const mayHold = allowance.heldBytes < HELD_BYTES && held() * allowance.columns < FAR_TOO_MANY_BYTES;
    const releases = !mayHold && held() > allowance.aheadBytes;
    if (releases) this.spellFar(leaves, held() * allowance.sharePerLoad);
    if (!isUtf8(cells.texts.content)) throw notText();

    if (releases) for (const leaf of leaves) leaf.release();
    this.heldBytes = held();
    allowance.heldBytes += this.heldBytes;
  }

  /** Most of a wide table's memory is these cells, so their room is fitted to those that are already spelt. */
  private spellFar(leaves: LeafReader[], bytes: number): void {
    const { cells } = this;
    const times = Math.min(bytes / cells.bytes, 1 + this.rowsLeft / cells.count);
    cells.texts.expect(cells.texts.length * times);
    this.spell(leaves, bytes, cells.count * times);
  }

  /** Spells until the cells take so many bytes, or there are so many. */
  private spell(leaves: LeafReader[], bytes: number, count = bytes): void {
    const { cells } = this;
    const before = cells.count;
    const most = Math.min(before + this.rowsLeft, Math.ceil(count));
    cells.expect(most);
    if (this.field.shape === 'value') this.spellValues(leaves[0]!, most, bytes);
    else this.spellNested(new NestedReader(this.field, leaves), most, bytes);
    this.rowsLeft -= cells.count - before;
  }

  private spellValues(leaf: LeafReader, most: number, bytes: number): void {
    const { cells } = this;
    while (cells.count < most && cells.bytes < bytes) {
      const { hasValue } = leaf;
      if (hasValue) leaf.take(cells.texts);
      else leaf.pass();
      cells.endCell(hasValue);
    }
  }

  private spellNested(reader: NestedReader, most: number, bytes: number): void {
    const { cells } = this;
    while (cells.count < most && cells.bytes < bytes) {
      const cell = reader.nextCell();
      if (cell !== null) cells.texts.addText(cell);
      cells.endCell(cell !== null);
    }
  }
}
