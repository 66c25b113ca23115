import type { Rule } from '../../join/joinTypes';
import type { Side } from '../../join/sides';
import { loadRule, type Stretch } from '../../kernel/blocks';
import type { Handle } from '../../kernel/exports';
import type { Kernel } from '../../kernel/kernel';
import { RowWriter, type RowForm, type Written } from '../../kernel/rows';
import type { WantedRows } from '../../kernel/table';
import { checkSpelling } from '../../tables/formats/delimited/writeText';
import { rowsIn, type Volume } from '../intermediate/segment';
import { reducer } from '../reduce';

/** Which of a split's rows to write, and how. A numbered row has its left record's number, or else one after them all. */
export interface Writing extends RowForm, Stretch {
  rule: Rule;
}

/** The rows that a map-side mapper has still to write, as it joins one batch after another. */
export class DueRows {
  /** The first that is not written. */
  next: number;
  private rowsBefore = 0;
  private readonly rows: RowWriter;
  private readonly rule: Handle;

  constructor(
    kernel: Kernel,
    private readonly side: Side,
    private readonly writing: Writing,
    private room: number,
  ) {
    this.next = writing.from;
    this.rows = new RowWriter(kernel, writing);
    this.rule = loadRule(kernel, reducer(writing.rule));
  }

  /** Those of the next batch, if there is room for any. */
  want(): WantedRows | undefined {
    const { side, rule, next, room, rowsBefore, writing } = this;
    if (next >= writing.to || room <= 0) return undefined;
    return { side, rule, from: next - rowsBefore, to: writing.to - rowsBefore, writer: this.rows.begin(room) };
  }

  /** What was written of them. `volume` is that of the whole batch. */
  take({ writer }: WantedRows, volume: Volume): Written {
    const written = this.rows.written(writer);
    checkSpelling(written);
    this.room -= written.bytes.length;
    this.next += written.rows;
    this.rowsBefore += rowsIn(volume, this.writing.rule);
    return written;
  }
}
