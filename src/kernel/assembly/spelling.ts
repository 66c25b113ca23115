// Spells cells as delimited text.
import { copy, firstLane, STEP } from './bytes';
import { isBlank, isLineEnd, lanesWith, LF, lineEndsIn, QUOTE } from './characters';
import { closeFrame, endOf, marksAt, marksIn } from './records';
import { STRIP, stripAt } from './strips';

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

/** Writes at least one row. `header` is the size of the frame that numbers each, if it has one. */
export function spellRows(out: usize, at: usize, end: usize, header: usize): usize {
  const delimiters = i8x16.splat(u8(delimiter));
  do {
    const row = out;
    out += header;
    do {
      const start = stripAt(at).start;
      const stop = stripAt(at).end;
      out = inline.always(spellCells(out, start, stop, delimiters));
    } while (!stripAt((at += STRIP)).endsRow);
    if (isUnseen(row + header)) out = quoteIfBlank(row + header, out);
    store<u8>(out - 1, LF);
    if (header > 0) closeFrame(row, out, u32(stripAt(at).end));
  } while ((at += STRIP) < end);
  return out;
}

/** Writes some neighbouring cells, each with a delimiter after it. */
function spellCells(out: usize, start: usize, end: usize, delimiters: v128): usize {
  let at = start;
  for (;;) {
    // Text is copied as it is searched, since nearly all of it needs no quotes.
    const bytes = v128.load(at);
    v128.store(out, v128.bitselect(delimiters, bytes, marksIn(bytes)));
    const special = firstLane(
      v128.or(lineEndsIn(bytes), v128.or(i8x16.eq(bytes, delimiters), lanesWith(bytes, QUOTE))),
    );
    if (at + special >= end) break;
    if (special === STEP) {
      at += STEP;
      out += STEP;
    } else {
      const cell = startOf(at + special, start);
      out = spellQuoted(out + cell - at, cell);
      store<u8>(out++, delimiter);
      at = spelledTo + 1;
    }
  }
  return out + end - at;
}

/** Of the cell that a byte is in, among those from `first` on. */
function startOf(at: usize, first: usize): usize {
  let marks = marksAt((at -= STEP));
  while (marks === 0 && at > first) marks = marksAt((at -= STEP));
  return max(first, at + 32 - clz(marks));
}

function isUnseen(at: usize): bool {
  return isBlank(at) || i32(load<u8>(at)) === delimiter;
}

/**
 * Readers skip a row of only spaces and delimiters as blank, so the last cell of one gets quotes to say that it is
 * meant. Returns the row's end, which is after its last delimiter.
 */
function quoteIfBlank(start: usize, end: usize): usize {
  let at = start;
  while (at < end - 1 && isUnseen(at)) at++;
  if (at < end - 1 || !canQuote) return end;
  for (; at > start && i32(load<u8>(at - 1)) !== delimiter; at--) store<u8>(at, load<u8>(at - 1));
  store<u8>(at, QUOTE);
  store<u8>(end, QUOTE);
  return end + 2;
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
    if (ordinary === STEP) {
      at += STEP;
      out += STEP;
      continue;
    }
    at += ordinary;
    out += ordinary;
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
