// Writes the cells whose text is not just a copy of their source.
import { copy, firstLane, STEP } from './bytes';
import { closeCell, putVarint } from './cells';
import { BACKSLASH, CR, LF, QUOTE, TAB } from './characters';

/** Writes the text between a cell's outer quotes, with one quote for each of its `doubled` pairs. */
export function putQuoted(out: usize, at: usize, end: usize, doubled: u32): usize {
  out = putVarint(out, u32(end - at) - doubled + 1);
  while (doubled > 0) {
    const bytes = v128.load(at);
    const ordinary = firstLane(i8x16.eq(bytes, i8x16.splat(QUOTE)));
    const isPair = u32(ordinary < STEP);
    v128.store(out, bytes);
    out += ordinary + isPair;
    at += ordinary + 2 * isPair;
    doubled -= isPair;
  }
  return copy(out, at, end - at);
}

/** The same for text with backslashes in it, which need not have been in quotes. */
export function putEscaped(cell: usize, at: usize, end: usize, wasQuoted: bool): usize {
  let out = cell + 1;
  for (; at < end; at++) {
    let byte = load<u8>(at);
    if (byte === BACKSLASH && at + 1 < end) byte = escaped(load<u8>(++at));
    else if (byte === QUOTE && wasQuoted) at++;
    store<u8>(out++, byte);
  }
  return closeCell(cell, out);
}

/** What a character stands for after a backslash, as in MySQL's LOAD DATA: \0, \b, \n, \r, \t, \Z, or else itself. */
function escaped(byte: u8): u8 {
  if (byte === 0x30) return 0;
  if (byte === 0x62) return 0x08;
  if (byte === 0x6e) return LF;
  if (byte === 0x72) return CR;
  if (byte === 0x74) return TAB;
  return byte === 0x5a ? 0x1a : byte;
}
