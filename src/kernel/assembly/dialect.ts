// How some delimited text is written. ../scanner.ts describes the choices.
import { Bytes, commonLength } from './bytes';
import { BACKSLASH, CR, isLineEnd, LF, QUOTE, SPACE } from './characters';
import { TEXT_END } from './records';

export let hasEscapes = false;
export let marksNulls = false;
export let isSpaced = false;
/** The separator is any number of spaces, and those at the ends of a line separate nothing. */
export let isRun = false;
let separator: usize = 0;
export let separatorLength: usize = 0;

/** The byte that ends a cell wherever it stands outside quotes, or else one that is never met. */
export let delimiter = TEXT_END;
/** The bytes besides line ends that the scanner must stop at and judge. One that means nothing here is a line end. */
export let quoteStop = LF;
export let backslashStop = LF;
export let separatorStop = LF;

export function setDialect(text: Bytes, run: bool, quotes: bool, escapes: bool, spaced: bool, marked: bool): void {
  separator = text.start;
  separatorLength = text.length;
  isRun = run;
  hasEscapes = escapes;
  isSpaced = spaced;
  marksNulls = marked;
  const isOneByte = separatorLength === 1 && !run && !spaced;
  delimiter = isOneByte ? load<u8>(separator) : TEXT_END;
  quoteStop = quotes ? QUOTE : LF;
  backslashStop = escapes || marked ? BACKSLASH : LF;
  separatorStop = isOneByte || separatorLength === 0 ? LF : load<u8>(separator);
}

/** The line end after the text keeps this from matching past it. */
function isSeparator(at: usize): bool {
  if (separatorLength === 0 || load<u8>(at) !== load<u8>(separator)) return false;
  return separatorLength === 1 || commonLength(at, separator, separatorLength) === separatorLength;
}

export function endsCell(at: usize): bool {
  return isLineEnd(at) || isSeparator(at);
}

/** Where there are escapes, MySQL leaves a CR in a cell as it is. */
export function endsBareCell(at: usize): bool {
  const byte = load<u8>(at);
  if (byte === CR) return !hasEscapes || load<u8>(at + 1) === LF;
  return byte === LF || isSeparator(at);
}

export function pastRun(at: usize): usize {
  while (load<u8>(at) === SPACE) at++;
  return at;
}
