// Copies result rows out, as delimited text or as a batch.
import { Bytes, copy, touch } from './bytes';
import { after, CellIndex, FRAME, frameAt, VALUE, valueAt } from './cells';
import { delimiter, endLine, spellCells } from './spelling';

/** A row for each of some left records with each of some right ones. A side with a count of 0 is absent. */
@unmanaged
class Block {
  layout!: u32;
  left!: u32;
  leftCount!: u32;
  right!: u32;
  rightCount!: u32;
}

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
  /** The record that it was last written for, and where. A record often has many rows, and is spelt only once. */
  frame!: usize;
  offset!: usize;
  length!: usize;
}

const SPAN = offsetof<Span>();

/** In the place of a layout. */
const NO_ROW: i32 = -1;

/**
 * The blocks of a map-side join, from one row up to another. `partners` has two numbers for each streamed record:
 * its first partner and their count. With partners it has a row for each, or else `once` one without any.
 */
export function blocksOf(
  partners: Bytes,
  streamed: Source,
  matched: i32,
  once: bool,
  alone: i32,
  from: f64,
  to: f64,
): Bytes {
  const blocks = new Bytes((partners.length / 8) * offsetof<Block>());
  const own = streamed === Source.Left ? offsetof<Block>('left') : offsetof<Block>('right');
  const other = streamed === Source.Left ? offsetof<Block>('right') : offsetof<Block>('left');
  const end = i64(to);
  for (let at = partners.start, record: u32 = 0, row: i64 = 0; at < partners.end && row < end; at += 8, record++) {
    const count = load<u32>(at + 4);
    const layout = select(matched, alone, count > 0);
    if (layout === NO_ROW) continue;
    const paired = once ? 0 : count;
    const passed = max<i64>(i64(from) - row, 0);
    const rows = min<i64>(max<u32>(paired, 1), end - row);
    row += rows;
    if (passed >= rows) continue;
    const block = blocks.extend(offsetof<Block>());
    changetype<Block>(block).layout = layout;
    store<u32>(block + own, record);
    store<u32>(block + own + 4, 1);
    store<u32>(block + other, load<u32>(at) + u32(passed));
    store<u32>(block + other + 4, min(paired, u32(rows - passed)));
  }
  return blocks;
}

/** Gives the first and the end of the records that the blocks use of one side, and counts them from that first. */
export function narrowBlocks(blocks: Bytes, source: Source): Bytes {
  const start = blocks.start + (source === Source.Left ? offsetof<Block>('left') : offsetof<Block>('right'));
  let first = u32.MAX_VALUE;
  let end: u32 = 0;
  for (let at = start; at < blocks.end; at += offsetof<Block>()) {
    const count = load<u32>(at + 4);
    if (count === 0) continue;
    first = min(first, load<u32>(at));
    end = max(end, load<u32>(at) + count);
  }
  for (let at = start; at < blocks.end; at += offsetof<Block>()) store<u32>(at, load<u32>(at) - first);
  const used = new Bytes(8);
  used.push(min(first, end));
  used.push(end);
  return used;
}

const READ_AHEAD = 64 * offsetof<Block>();
const CACHE_LINE: usize = 64;

/** A hash table's records lie far apart, so the waits for those of the next few blocks are made to overlap. */
function readAhead(block: usize, end: usize, records: Bytes, source: Source): usize {
  end = min(end, block + READ_AHEAD);
  const start = block + (source === Source.Left ? offsetof<Block>('left') : offsetof<Block>('right'));
  for (let at = start; at < end; at += offsetof<Block>())
    if (load<u32>(at + 4) > 0) touch(records.start + load<u32>(at) * VALUE);
  for (let at = start; at < end; at += offsetof<Block>()) {
    if (load<u32>(at + 4) === 0) continue;
    const frame = valueAt(records.start + load<u32>(at) * VALUE).frame;
    touch(frame);
    touch(frame + CACHE_LINE - 1);
  }
  return end;
}

/** How many rows were written. */
export let rowCount: u32 = 0;

/**
 * Writes rows until they are all done or pass `limit` bytes. `layouts` has a `Bytes` for each, and `constants` one
 * record. A numbered row has a frame before it, whose line is the row of the record that it came from.
 * `scattered` is the side whose records come from a hash table, or else the constants.
 */
export function writeRows(
  blocks: Bytes,
  lefts: Bytes,
  rights: Bytes,
  layouts: Bytes,
  constants: Bytes,
  limit: usize,
  isNumbered: bool,
  scattered: Source,
): Bytes {
  const output = new Bytes(limit + limit / 8);
  const leftCells = indexFor(layouts, Source.Left);
  const rightCells = indexFor(layouts, Source.Right);
  const constantCells = indexFor(layouts, Source.Constants);
  constantCells.read(constants.start);
  rowCount = 0;
  let ahead = scattered === Source.Constants ? blocks.end : blocks.start;
  for (let next = blocks.start; next < blocks.end; next += offsetof<Block>()) {
    if (next === ahead) ahead = readAhead(next, blocks.end, scattered === Source.Left ? lefts : rights, scattered);
    const block = changetype<Block>(next);
    const layout = load<Bytes>(layouts.start + 4 * block.layout);
    for (let l: u32 = 0; l < max<u32>(block.leftCount, 1); l++) {
      const left = valueAt(lefts.start + (block.left + l) * VALUE);
      if (block.leftCount > 0) leftCells.read(left.frame);
      for (let r: u32 = 0; r < max<u32>(block.rightCount, 1); r++) {
        if (output.length >= limit) return output;
        const right = valueAt(rights.start + (block.right + r) * VALUE);
        if (block.rightCount > 0) rightCells.read(right.frame);

        const header = isNumbered ? FRAME : 0;
        let out = output.end + header + (delimiter < 0 ? FRAME : 0);
        for (let at = layout.start; at < layout.end; at += SPAN) {
          const span = changetype<Span>(at);
          const cells =
            span.source === Source.Left ? leftCells : span.source === Source.Right ? rightCells : constantCells;
          out = writeSpan(output, out, span, cells);
        }
        const end = delimiter < 0 ? closeFrame(output.end + header, out, 0) : endLine(output.end + header, out);
        if (isNumbered) closeFrame(output.end, end, (block.leftCount > 0 ? left : right).row);
        // Its last cell was changed, so it cannot be copied.
        if (end !== out) changetype<Span>(layout.end - SPAN).frame = 0;
        output.end = end;
        rowCount++;
      }
    }
  }
  return output;
}

/** It reaches the first cell of each of a source's spans. */
function indexFor(layouts: Bytes, source: Source): CellIndex {
  let width: u32 = 0;
  for (let next = layouts.start; next < layouts.end; next += 4) {
    for (let at = load<Bytes>(next).start; at < load<Bytes>(next).end; at += SPAN) {
      const span = changetype<Span>(at);
      if (span.source === source) width = max(width, span.first + 1);
    }
  }
  return new CellIndex(width);
}

function writeSpan(output: Bytes, out: usize, span: Span, cells: CellIndex): usize {
  out = output.reserve(out, 3 * frameAt(cells.frame).size + FRAME);
  if (span.frame === cells.frame) return copy(out, output.start + span.offset, span.length);
  const first = cells.cell(span.first);
  const end = delimiter < 0 ? copyCells(out, first, span.count) : spellCells(out, first, span.count);
  span.frame = cells.frame;
  span.offset = out - output.start;
  span.length = end - out;
  return end;
}

function copyCells(out: usize, first: usize, count: u32): usize {
  let end = first;
  for (; count > 0; count--) end = after(end);
  return copy(out, first, end - first);
}

function closeFrame(frame: usize, end: usize, line: u32): usize {
  frameAt(frame).size = u32(end - frame - FRAME);
  frameAt(frame).line = line;
  return end;
}
