// The layout of a batch, which ../batch.ts describes.
import { allocate, Bytes, STEP } from './bytes';

/** A cell ends with one of these two marks, which UTF-8 never holds. */
export const TEXT_END: u8 = 0xff;
export const NULL_END: u8 = 0xfe;

@unmanaged
export class Frame {
  size!: u32;
  line!: u32;
}

export const FRAME = offsetof<Frame>();

export function frameAt(at: usize): Frame {
  return changetype<Frame>(at);
}

export function cellsEnd(frame: usize): usize {
  return frame + FRAME + frameAt(frame).size;
}

export function closeFrame(frame: usize, end: usize, line: u32): void {
  frameAt(frame).size = u32(end - frame - FRAME);
  frameAt(frame).line = line;
}

export function isMark(at: usize): bool {
  return load<u8>(at) >= NULL_END;
}

export function marksIn(bytes: v128): v128 {
  return i8x16.ge_u(bytes, i8x16.splat(NULL_END));
}

/** A bit for each of sixteen bytes that ends a cell. */
export function marksAt(at: usize): u32 {
  return i8x16.bitmask(marksIn(v128.load(at)));
}

/** Where a cell's mark is. */
export function endOf(cell: usize): usize {
  let marks = marksAt(cell);
  while (marks === 0) marks = marksAt((cell += STEP));
  return cell + ctz(marks);
}

export function pastCells(cell: usize, count: u32): usize {
  if (count === 0) return cell;
  let marks = marksAt(cell);
  for (; popcnt(marks) < count; marks = marksAt((cell += STEP))) count -= popcnt(marks);
  while (--count > 0) marks &= marks - 1;
  return cell + ctz(marks) + 1;
}

export function widthOf(frame: usize): u32 {
  let width: u32 = 0;
  for (let cell = frame + FRAME; cell < cellsEnd(frame); cell = endOf(cell) + 1) width++;
  return width;
}

/** One of a list of records, which may lie anywhere. */
@unmanaged
export class Value {
  frame!: usize;
  /** Its place among the records of its input, or for now among those of its batch. */
  row!: u32;
}

export const VALUE = offsetof<Value>();

export function valueAt(at: usize): Value {
  return changetype<Value>(at);
}

/** Adds a batch's records to a list. */
export function addValues(values: Bytes, batch: Bytes): void {
  let out = values.end;
  for (let frame = batch.start, end = batch.end, row = u32(values.length / VALUE); frame < end; out += VALUE) {
    out = values.reserve(out, VALUE);
    valueAt(out).frame = frame;
    valueAt(out).row = row++;
    frame = cellsEnd(frame);
  }
  values.end = out;
}

/** Where the cells of one record after another start. It looks no further than the columns that it is to track. */
export class CellIndex {
  private frame: usize = 0;
  private readonly first: usize;
  private last: usize;
  private readonly end: usize;

  constructor(width: u32) {
    const starts = allocate(4 * (width + 1));
    this.first = this.last = starts;
    this.end = starts + 4 * width;
  }

  /** Returns where the start of this column's cell will be kept. That of the column after the last is the record's end. */
  track(column: u32): usize {
    const place = this.first + 4 * column;
    if (place < this.end) this.last = max(this.last, place);
    return place;
  }

  read(frame: usize): void {
    if (frame === this.frame) return;
    this.frame = frame;
    let at = frame + FRAME;
    let place = this.first;
    const last = this.last;
    store<usize>(place, at);
    store<usize>(this.end, cellsEnd(frame));
    if (place === last) return;
    for (let marks = marksAt(at); place < last;) {
      if (marks === 0) marks = marksAt((at += STEP));
      else {
        store<usize>((place += 4), at + ctz(marks) + 1);
        marks &= marks - 1;
      }
    }
  }

  cell(column: u32): usize {
    return load<usize>(this.first + 4 * column);
  }
}
