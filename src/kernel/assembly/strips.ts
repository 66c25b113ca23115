// Rows on their way out, before any byte is copied. Each is its strips, and then one that has no cells.
import { copy } from './bytes';
import { closeFrame, FRAME } from './records';

/** Some neighbouring cells of one record, with their marks. */
@unmanaged
export class Strip {
  start!: usize;
  /** In the strip that ends a row: the row of the record that it came from. */
  end!: usize;

  get endsRow(): bool {
    return this.start === 0;
  }
}

export const STRIP = offsetof<Strip>();

export function stripAt(at: usize): Strip {
  return changetype<Strip>(at);
}

/** Returns where the next one goes. */
export function putStrip(at: usize, start: usize, end: usize): usize {
  stripAt(at).start = start;
  stripAt(at).end = end;
  return at + STRIP;
}

/** Writes rows as a batch has them. `header` is the size of the frame that numbers each, if it has one. */
export function copyRows(out: usize, at: usize, end: usize, header: usize): usize {
  for (; at < end; at += STRIP) {
    const row = out;
    for (out += header + FRAME; !stripAt(at).endsRow; at += STRIP)
      out = copy(out, stripAt(at).start, stripAt(at).end - stripAt(at).start);
    closeFrame(row + header, out, 0);
    if (header > 0) closeFrame(row, out, u32(stripAt(at).end));
  }
  return out;
}
