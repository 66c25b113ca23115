// Lists the strips of result rows, and has them written as delimited text or as a batch.
import { BLOCK, blockAt, firstOfSide } from './blocks';
import { Bytes } from './bytes';
import { CellIndex, FRAME, VALUE, valueAt, widthOf } from './records';
import { delimiter, spellRows } from './spelling';
import { copyRows, putStrip, STRIP } from './strips';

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

/** Rows are listed and then written about this much at a time. V8 swaps in optimized code only between calls. */
const ROUND_BYTES: usize = 4096;
/** Quotes can make a cell this many times its size. A row's frames take less than so many of one. */
const MOST_GROWTH: usize = 3;

export class RowWriter {
  readonly output: Bytes;
  rows: u32 = 0;
  /** Each is made when its side's first record shows their width. */
  lefts: CellIndex | null = null;
  rights: CellIndex | null = null;
  readonly strips: Bytes;
  /** The next row: its block, and how far into the block's two lists its records are. */
  block: usize = 0;
  left: u32 = 0;
  right: u32 = 0;

  constructor(
    readonly layouts: Bytes,
    readonly limit: usize,
    readonly isNumbered: bool,
  ) {
    this.output = new Bytes(limit + limit / 8 + MOST_GROWTH * ROUND_BYTES);
    this.strips = new Bytes(STRIP * (ROUND_BYTES + mostSpans(layouts) + 1));
  }
}

/**
 * It stops once it has passed `limit` bytes. `layouts` has a `Bytes` for each, and `constants` one record.
 * A numbered row has a frame before it, whose line is the row of the record that it came from.
 */
export function newWriter(layouts: Bytes, constants: Bytes, limit: usize, isNumbered: bool): RowWriter {
  indexFor(layouts, Source.Constants, constants.start).read(constants.start);
  return new RowWriter(layouts, limit, isNumbered);
}

/** The blocks must be bound. */
export function writeBlocks(writer: RowWriter, blocks: Bytes): void {
  if (!writer.lefts) writer.lefts = indexOfSide(writer.layouts, Source.Left, blocks);
  if (!writer.rights) writer.rights = indexOfSide(writer.layouts, Source.Right, blocks);
  const output = writer.output;
  const strips = writer.strips;
  const header = writer.isNumbered ? FRAME : 0;
  for (writer.block = blocks.start; writer.block < blocks.end && output.length < writer.limit;) {
    const bytes = listRows(writer, blocks.end, min(ROUND_BYTES, writer.limit - output.length));
    const out = output.reserve(output.end, MOST_GROWTH * bytes);
    output.end =
      delimiter < 0
        ? copyRows(out, strips.start, strips.end, header)
        : spellRows(out, strips.start, strips.end, header);
  }
}

/** Lists the strips of the next rows, until they fill some room. Returns their size, with a frame for each row. */
function listRows(writer: RowWriter, end: usize, room: usize): usize {
  let at = writer.block;
  let left = writer.left;
  let right = writer.right;
  let strip = writer.strips.start;
  let bytes: usize = 0;
  do {
    const block = blockAt(at);
    const leftValue = valueAt(block.left + left * VALUE);
    const rightValue = valueAt(block.right + right * VALUE);
    if (block.leftCount > 0) changetype<CellIndex>(writer.lefts).read(leftValue.frame);
    if (block.rightCount > 0) changetype<CellIndex>(writer.rights).read(rightValue.frame);

    const layout = load<Bytes>(writer.layouts.start + 4 * block.layout);
    for (let span = layout.start, last = layout.end; span < last; span += SPAN) {
      const from = load<usize>(changetype<Span>(span).from);
      const to = load<usize>(changetype<Span>(span).to);
      strip = putStrip(strip, from, to);
      bytes += to - from;
    }
    strip = putStrip(strip, 0, (block.leftCount > 0 ? leftValue : rightValue).row);
    bytes += FRAME;
    writer.rows++;

    if (++right < block.rightCount) continue;
    right = 0;
    if (++left < block.leftCount) continue;
    left = 0;
    at += BLOCK;
  } while (at < end && bytes < room);
  writer.block = at;
  writer.left = left;
  writer.right = right;
  writer.strips.end = strip;
  return bytes;
}

function mostSpans(layouts: Bytes): usize {
  let most: usize = 0;
  for (let next = layouts.start; next < layouts.end; next += 4) most = max(most, load<Bytes>(next).length / SPAN);
  return most;
}

/** There is none if no block has a record of that side. */
function indexOfSide(layouts: Bytes, source: Source, blocks: Bytes): CellIndex | null {
  for (let at = firstOfSide(blocks, source === Source.Left); at < blocks.end; at += BLOCK)
    if (load<u32>(at + 4) > 0) return indexFor(layouts, source, valueAt(load<usize>(at)).frame);
  return null;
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
