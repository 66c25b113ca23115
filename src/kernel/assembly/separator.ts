// What stands between two cells. The scanner looks for its first byte, and asks here about the rest.
import { Bytes, commonLength } from './bytes';
import { CR, LF, SPACE } from './characters';

export const NONE: i32 = -1;

export let firstByte = NONE;
export let separatorLength: usize = 0;
/** It is any number of spaces, and those at the ends of a line separate nothing. */
export let isRun = false;
let separator: usize = 0;

export function setSeparator(text: Bytes, run: bool): void {
  separator = text.start;
  separatorLength = text.length;
  firstByte = separatorLength > 0 ? i32(load<u8>(separator)) : NONE;
  isRun = run;
}

export function isSeparator(at: usize): bool {
  return i32(load<u8>(at)) === firstByte && (separatorLength === 1 || isWhole(at));
}

/** The line end after the text keeps this from matching past it. */
export function isWhole(at: usize): bool {
  return commonLength(at, separator, separatorLength) === separatorLength;
}

export function isLineEnd(at: usize): bool {
  return load<u8>(at) === LF || load<u8>(at) === CR;
}

export function endsCell(at: usize): bool {
  return isSeparator(at) || isLineEnd(at);
}

export function pastRun(at: usize): usize {
  while (load<u8>(at) === SPACE) at++;
  return at;
}
