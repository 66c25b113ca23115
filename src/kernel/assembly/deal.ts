// A counting sort of numbered rows. Each is a frame, whose line is its number, and then any bytes.
import { allocate, Bytes, copy, zeros } from './bytes';
import { cellsEnd, FRAME, frameAt } from './records';

export class Dealt {
  constructor(
    readonly rows: Bytes,
    /** The offset at which each pile starts, and then the end. */
    readonly bounds: Bytes,
  ) {}
}

/** Each pile takes `1 << shift` numbers, from `first` on. Rows keep their order within a pile. */
export function deal(rows: Bytes, first: u32, shift: u32, piles: u32, keepsFrames: bool): Dealt {
  const ends = zeros(4 * piles);
  let length: usize = 0;
  for (let frame = rows.start; frame < rows.end; frame = cellsEnd(frame), length += 4) {
    const count = ends + 4 * ((frameAt(frame).line - first) >> shift);
    store<usize>(count, load<usize>(count) + 4);
  }
  const order = allocate(length);
  for (let pile: u32 = 0, place = order; pile < piles; pile++) {
    const room = load<usize>(ends + 4 * pile);
    store<usize>(ends + 4 * pile, place);
    place += room;
  }
  for (let frame = rows.start; frame < rows.end; frame = cellsEnd(frame)) {
    const end = ends + 4 * ((frameAt(frame).line - first) >> shift);
    store<usize>(load<usize>(end), frame);
    store<usize>(end, load<usize>(end) + 4);
  }

  const dealt = new Dealt(new Bytes(rows.length), new Bytes(4 * piles + 4));
  let out = dealt.rows.start;
  dealt.bounds.push(0);
  for (let pile: u32 = 0, place = order; pile < piles; pile++) {
    for (const end = load<usize>(ends + 4 * pile); place < end; place += 4) {
      const frame = load<usize>(place);
      const start = keepsFrames ? frame : frame + FRAME;
      out = copy(out, start, cellsEnd(frame) - start);
    }
    dealt.bounds.push(u32(out - dealt.rows.start));
  }
  dealt.rows.end = out;
  return dealt;
}
