// Spells cells as delimited text.
import { copy, firstLane, STEP } from './bytes';
import { isBlank, isLineEnd, lanesWith, LF, lineEndsIn, QUOTE } from './characters';
import { endOf, marksAt, marksIn } from './records';

/** In place of a delimiter. */
const AS_BATCH: i32 = -1;

export let delimiter = AS_BATCH;
let canQuote = true;
/** A cell that needs quotes where there are none, or 0. */
export let unquotable: usize = 0;

export function setSpelling(separator: i32, quotes: bool): void {
  delimiter = separator;
  canQuote = quotes;
  unquotable = 0;
}

/** Writes some neighbouring cells, each with a delimiter after it. They take at most three times their size. */
export function spellCells(out: usize, start: usize, end: usize, delimiters: v128): usize {
  let at = start;
  do {
    // Text is copied as it is searched, since nearly all of it needs no quotes.
    const bytes = v128.load(at);
    v128.store(out, v128.bitselect(delimiters, bytes, marksIn(bytes)));
    const special = firstLane(
      v128.or(lineEndsIn(bytes), v128.or(i8x16.eq(bytes, delimiters), lanesWith(bytes, QUOTE))),
    );
    if (special >= min(STEP, end - at)) {
      at += STEP;
      out += STEP;
    } else {
      const cell = startOf(at + special, start);
      out = spellQuoted(out + cell - at, cell);
      store<u8>(out++, delimiter);
      at = spelledTo + 1;
    }
  } while (at < end);
  return out - (at - end);
}

/** Of the cell that a byte is in, among those from `first` on. */
function startOf(at: usize, first: usize): usize {
  let marks = marksAt((at -= STEP));
  while (marks === 0 && at > first) marks = marksAt((at -= STEP));
  return max(first, at + 32 - clz(marks));
}

/**
 * Makes a row's last byte its line end. Readers skip a row of only spaces and delimiters as blank, so the last cell
 * of one gets quotes to say that it is meant.
 */
export function endLine(start: usize, end: usize): usize {
  let at = start;
  while (at < end - 1 && (i32(load<u8>(at)) === delimiter || isBlank(at))) at++;
  if (at === end - 1 && canQuote) {
    for (; at > start && i32(load<u8>(at - 1)) !== delimiter; at--) store<u8>(at, load<u8>(at - 1));
    store<u8>(at, QUOTE);
    store<u8>(end, QUOTE);
    end += 2;
  }
  store<u8>(end - 1, LF);
  return end;
}

/** The mark of the cell that was last quoted. */
let spelledTo: usize = 0;

function spellQuoted(out: usize, at: usize): usize {
  if (!canQuote) return spellBare(out, at);
  store<u8>(out++, QUOTE);
  for (;;) {
    const bytes = v128.load(at);
    v128.store(out, bytes);
    const ordinary = firstLane(v128.or(lanesWith(bytes, QUOTE), marksIn(bytes)));
    at += ordinary;
    out += ordinary;
    if (ordinary === STEP) continue;
    store<u8>(out++, QUOTE);
    if (load<u8>(at) !== QUOTE) break;
    store<u8>(out++, load<u8>(at++));
  }
  spelledTo = at;
  return out;
}

function spellBare(out: usize, cell: usize): usize {
  spelledTo = endOf(cell);
  for (let at = cell; at < spelledTo && unquotable === 0; at++)
    if (i32(load<u8>(at)) === delimiter || isLineEnd(at)) unquotable = cell;
  return copy(out, cell, spelledTo - cell);
}
