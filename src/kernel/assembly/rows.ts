// Copies result rows out, as delimited text or as a batch.
import { BLOCK, blockAt } from './blocks';
import { Bytes, copy } from './bytes';
import { CellIndex, FRAME, frameAt, VALUE, valueAt, widthOf } from './records';
import { delimiter, endLine, spellCells } from './spelling';

enum Source {
  Left,
  Right,
  Constants,
}

/** Neighbouring columns of a row that are neighbouring cells of one record. A layout is a list of these. */
@unmanaged
class Span {
  source!: Source;
  first!: u32;
  count!: u32;
  /** Where a `CellIndex` keeps the start of its first cell, and of the cell after its last. */
  from!: usize;
  to!: usize;
}

const SPAN = offsetof<Span>();

export class RowWriter {
  readonly output: Bytes;
  rows: u32 = 0;
  /** Each is made when its side's first record shows their width. */
  lefts: CellIndex | null = null;
  rights: CellIndex | null = null;

  constructor(
    readonly layouts: Bytes,
    readonly limit: usize,
    readonly isNumbered: bool,
  ) {
    this.output = new Bytes(limit + limit / 8);
  }
}

/**
 * It writes no row after it has passed `limit` bytes. `layouts` has a `Bytes` for each, and `constants` one record.
 * A numbered row has a frame before it, whose line is the row of the record that it came from.
 */
export function newWriter(layouts: Bytes, constants: Bytes, limit: usize, isNumbered: bool): RowWriter {
  indexFor(layouts, Source.Constants, constants.start).read(constants.start);
  return new RowWriter(layouts, limit, isNumbered);
}

/** The blocks must be bound. */
export function writeBlocks(writer: RowWriter, blocks: Bytes): void {
  for (let at = blocks.start; at < blocks.end; at += BLOCKS_PER_CALL)
    writeSome(writer, at, min(at + BLOCKS_PER_CALL, blocks.end));
}

/** V8 swaps in a function's optimized code only between its calls. */
const BLOCKS_PER_CALL: usize = 128 * BLOCK;

function writeSome(writer: RowWriter, at: usize, end: usize): void {
  const output = writer.output;
  const delimiters = i8x16.splat(u8(delimiter));
  const isBatch = delimiter < 0;
  const header = writer.isNumbered ? FRAME : 0;
  for (let left: u32 = 0, right: u32 = 0; at < end && output.length < writer.limit; writer.rows++) {
    const block = blockAt(at);
    const leftValue = valueAt(block.left + left * VALUE);
    const rightValue = valueAt(block.right + right * VALUE);
    if (block.leftCount > 0) {
      if (!writer.lefts) writer.lefts = indexFor(writer.layouts, Source.Left, leftValue.frame);
      changetype<CellIndex>(writer.lefts).read(leftValue.frame);
    }
    if (block.rightCount > 0) {
      if (!writer.rights) writer.rights = indexFor(writer.layouts, Source.Right, rightValue.frame);
      changetype<CellIndex>(writer.rights).read(rightValue.frame);
    }

    const layout = load<Bytes>(writer.layouts.start + 4 * block.layout);
    let out = output.end + header + (isBatch ? FRAME : 0);
    for (let span = layout.start; span < layout.end; span += SPAN) {
      const from = load<usize>(changetype<Span>(span).from);
      const to = load<usize>(changetype<Span>(span).to);
      out = output.reserve(out, 3 * (to - from) + FRAME);
      out = isBatch ? copy(out, from, to - from) : inline.always(spellCells(out, from, to, delimiters));
    }
    out = isBatch ? closeFrame(output.end + header, out, 0) : endLine(output.end + header, out);
    if (header > 0) closeFrame(output.end, out, (block.leftCount > 0 ? leftValue : rightValue).row);
    output.end = out;

    // Groups are of any size, so the step to the next pair takes no branch.
    const isLastRight = ++right >= block.rightCount;
    right = select(0, right, isLastRight);
    const isLastLeft = (left += u32(isLastRight)) >= max<u32>(block.leftCount, 1);
    left = select(0, left, isLastLeft);
    at += select(BLOCK, 0, isLastLeft);
  }
}

/** An index of records as wide as this one, in which each of a source's spans finds its cells. */
function indexFor(layouts: Bytes, source: Source, record: usize): CellIndex {
  const index = new CellIndex(widthOf(record));
  for (let next = layouts.start; next < layouts.end; next += 4) {
    for (let at = load<Bytes>(next).start; at < load<Bytes>(next).end; at += SPAN) {
      const span = changetype<Span>(at);
      if (span.source !== source) continue;
      span.from = index.track(span.first);
      span.to = index.track(span.first + span.count);
    }
  }
  return index;
}

function closeFrame(frame: usize, end: usize, line: u32): usize {
  frameAt(frame).size = u32(end - frame - FRAME);
  frameAt(frame).line = line;
  return end;
}
