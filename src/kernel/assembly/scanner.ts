// Turns delimited text into a batch. This is the one place that knows how quotes are read.
import { Bytes, STEP, WINDOW } from './bytes';
import { after, FRAME, frameAt, putCell, putVarint, textOf } from './cells';
import { BACKSLASH, CR, isBlank, isNullMark, LF, QUOTE, SPACE, specialsAt } from './characters';
import { endsCell, firstByte, isLineEnd, isRun, isWhole, NONE, pastRun, separatorLength } from './separator';
import { putEscaped, putQuoted } from './unquote';

export { setSeparator } from './separator';

/** What the last record turned out to be. From `Long` on, it was not added to the batch. */
export enum Scanned {
  Record,
  /** It was padded with NULLs. */
  Short,
  /** It had more empty cells past the last column than are spare. They were dropped. */
  Overhanging,
  Long,
  Blank,
  /** From here on, the cursor has not moved. */
  End,
  Incomplete,
  UnclosedQuote,
  TextAfterQuote,
  TooManyColumns,
  TooLong,
}

let hasQuotes = false;
let hasEscapes = false;
let isSpaced = false;
let marksNulls = false;
let mostColumns: u32 = 0;
let mostBytes: usize = 0;

export function setDialect(quotes: bool, escapes: bool, spaced: bool, marked: bool, columns: u32, bytes: usize): void {
  hasQuotes = quotes;
  hasEscapes = escapes;
  isSpaced = spaced;
  marksNulls = marked;
  mostColumns = columns;
  mostBytes = bytes;
}

/** With a width of 0, each record keeps the cells that it has. */
let width: u32 = 0;
let spareCells: u32 = 0;
let dropsOverhang = true;

export function setShape(columns: u32, spare: u32, drops: bool): void {
  width = columns;
  spareCells = spare;
  dropsOverhang = drops;
}

let text = changetype<Bytes>(0);
let batch = changetype<Bytes>(0);
let isLast = false;

/** Where the next record starts, as an offset and as a line. */
export let cursor: usize = 0;
export let line: u32 = 0;
/** The same of the last one, and its number of cells. After a fault in quotes, the line is where they opened. */
export let recordStart: usize = 0;
export let recordLine: u32 = 0;
export let cellCount: u32 = 0;
export let endsEmpty = false;

/** Since the text was given: the records that were added, those whose last column is empty, and the quoted cells. */
export let records: u32 = 0;
export let emptyEnds: u32 = 0;
export let quotedCells: u32 = 0;
/** In a spaced dialect: the filled cells after a delimiter that had the space, and the bare and quoted ones that did not. */
export let spacedCells: u32 = 0;
export let tightCells: u32 = 0;
export let tightQuotes: u32 = 0;

/** `last` says that no more text follows. Returns the batch that the records go to. */
export function beginText(given: Bytes, last: bool): Bytes {
  // With a line end after the text, no loop has to look for the text's end.
  store<u8>(given.end, LF);
  text = given;
  isLast = last;
  cursor = records = emptyEnds = quotedCells = spacedCells = tightCells = tightQuotes = 0;
  batch = new Bytes(3 * given.length);
  return batch;
}

export function moveTo(offset: usize, itsLine: u32): void {
  cursor = offset;
  line = itsLine;
}

/** Scans until a record is anything but ordinary, or `most` have been. */
export function scan(most: u32): Scanned {
  const isPlain = separatorLength < 2 && !isRun && !hasEscapes;
  return isPlain ? inline.always(scanRecords(most, true)) : scanRareDialect(most);
}

/** The loop is compiled twice, into two functions, so that ordinary CSV pays nothing for the other dialects. */
function scanRareDialect(most: u32): Scanned {
  return inline.always(scanRecords(most, false));
}

function scanRecords(most: u32, isPlain: bool): Scanned {
  let scanned = Scanned.Record;
  for (; scanned === Scanned.Record && most > 0; most--)
    scanned = cursor < text.length ? inline.always(scanRecord(isPlain)) : Scanned.End;
  return scanned;
}

/** Goes from one special byte to the next, and looks at no other. In a plain dialect, each means what it seems to. */
function scanRecord(isPlain: bool): Scanned {
  const delimiter = firstByte;
  const delimiters = i8x16.splat(delimiter === NONE ? LF : u8(delimiter));
  const quotes = i8x16.splat(hasQuotes ? QUOTE : LF);
  const start = text.start + cursor;
  const end = text.end;
  // A long cell's length takes a byte more than its delimiter did.
  const frame = batch.reserve(batch.end, FRAME + width + (end - start) + (end - start) / 32);
  const quotedBefore = quotedCells;
  let out = frame + FRAME;
  let lastColumn = out;
  let cells: u32 = 0;
  let breaks: u32 = 0;
  // Of the cell that is being read. While its number of quotes is odd, they are open.
  let cell = !isPlain && isRun ? pastRun(start) : start;
  let cellQuotes: u32 = 0;
  let isEscaped = false;
  // Special bytes before this are part of a separator or an escape.
  let passed = cell;
  let opensOn: u32 = 0;
  let at: usize;
  recordStart = cursor;
  recordLine = line;

  for (let window = start - WINDOW, specials: u64 = 0; ;) {
    if (specials === 0) {
      specials = inline.always(specialsIn((window += WINDOW), delimiters, quotes));
      if (!isPlain && hasEscapes) specials |= backslashesIn(window);
    }
    if (specials === 0) continue;
    at = window + usize(ctz(specials));
    specials &= specials - 1;
    const special = load<u8>(at);
    if (!isPlain) {
      if (at < passed) continue;
      if (i32(special) === delimiter) {
        if (!isWhole(at)) continue;
      } else if (special === BACKSLASH) {
        isEscaped = true;
        passed = min(at + (load<u8>(at + 1) === CR && load<u8>(at + 2) === LF ? 3 : 2), end);
        breaks += u32(at + 1 < end && isLineEnd(at + 1));
        continue;
      } else if (special === CR && hasEscapes && cellQuotes === 0 && load<u8>(at + 1) !== LF) {
        // MySQL leaves a CR in a cell as it is.
        breaks++;
        continue;
      }
    }
    if (special === QUOTE) {
      // In a cell that does not start with one, a quote is ordinary.
      if (at === cell) {
        opensOn = line + breaks;
        quotedCells++;
      } else if (cellQuotes === 0) continue;
      const closes = (++cellQuotes & 1) === 0;
      if (closes && load<u8>(at + 1) !== QUOTE && !endsCell(at + 1))
        return isLast || at + separatorLength < end ? fault(Scanned.TextAfterQuote, opensOn) : cutOff(start);
    } else if (cellQuotes & 1) {
      if (at === end) return isLast && at - start <= mostBytes ? fault(Scanned.UnclosedQuote, opensOn) : cutOff(start);
      breaks += u32(special === CR || (special === LF && load<u8>(at - 1) !== CR));
    } else {
      if (++cells === width) lastColumn = out;
      if (!isPlain && isEscaped && !isNullMark(cell, at - cell))
        out = putEscaped(out, cell + u32(cellQuotes > 0), at - u32(cellQuotes > 0), cellQuotes > 0);
      else if (cellQuotes > 0) out = putQuoted(out, cell + 1, at - 1, cellQuotes / 2 - 1);
      else if (marksNulls && isNullMark(cell, at - cell)) out = putVarint(out, 0);
      else out = putCell(out, cell, at - cell);
      if (i32(special) !== delimiter) break;
      if (isPlain) cell = at + 1;
      else {
        cell = passed = isRun ? pastRun(at) : at + separatorLength;
        isEscaped = false;
        if (isRun && isLineEnd((at = cell))) break;
      }
      if (isSpaced) cell = pastSpace(cell);
      if (cells === mostColumns) return Scanned.TooManyColumns;
      cellQuotes = 0;
    }
  }

  // A CR at the very end may be half of a CRLF.
  const isReturn = load<u8>(at) === CR;
  if (at - start > mostBytes || (!isLast && at + u32(isReturn) === end)) return cutOff(start);
  cursor = min(at + (isReturn && load<u8>(at + 1) === LF ? 2 : 1), end) - text.start;
  line += breaks + 1;
  cellCount = cells;
  // A row with `""` in it was written on purpose.
  if (quotedCells === quotedBefore && inline.always(areBlank(frame + FRAME, out))) return Scanned.Blank;
  return inline.always(addRecord(frame, lastColumn, out));
}

/** Holds the cells that were just written to the table's width. */
function addRecord(frame: usize, lastColumn: usize, end: usize): Scanned {
  let scanned = Scanned.Record;
  if (cellCount < width) {
    memory.fill(end, 0, width - cellCount);
    end += width - cellCount;
    lastColumn = end - 1;
    scanned = Scanned.Short;
  } else if (cellCount > width && width > 0) {
    const overhangs = cellCount > width + spareCells;
    if (!areBlank(after(lastColumn), end) || (overhangs && !dropsOverhang)) return Scanned.Long;
    end = after(lastColumn);
    if (overhangs) scanned = Scanned.Overhanging;
  }
  endsEmpty = isBlank(textOf(lastColumn), end);
  emptyEnds += u32(endsEmpty);
  records++;
  frameAt(frame).size = u32(end - frame - FRAME);
  frameAt(frame).line = recordLine;
  batch.end = end;
  return scanned;
}

function specialsIn(window: usize, delimiters: v128, quotes: v128): u64 {
  const low = specialsAt(window, delimiters, quotes) | (specialsAt(window + STEP, delimiters, quotes) << 16);
  const high =
    specialsAt(window + 2 * STEP, delimiters, quotes) | (specialsAt(window + 3 * STEP, delimiters, quotes) << 16);
  return u64(low) | (u64(high) << 32);
}

function backslashesIn(window: usize): u64 {
  let found: u64 = 0;
  for (let at: usize = 0; at < usize(WINDOW); at += STEP)
    found |= u64(i8x16.bitmask(i8x16.eq(v128.load(window + at), i8x16.splat(BACKSLASH)))) << at;
  return found;
}

/** A NULL that was marked is not blank. */
function areBlank(cell: usize, end: usize): bool {
  if (load<u8>(cell) > 1 && load<u8>(textOf(cell)) > SPACE) return false;
  while (cell < end && load<u8>(cell) !== 0 && isBlank(textOf(cell), after(cell))) cell = after(cell);
  return cell === end;
}

function pastSpace(at: usize): usize {
  const first = load<u8>(at);
  if (first === SPACE) spacedCells += u32(!endsCell(at + 1));
  else if (first === QUOTE) tightQuotes++;
  else tightCells += u32(!endsCell(at));
  return at + u32(first === SPACE);
}

function fault(kind: Scanned, itsLine: u32): Scanned {
  recordLine = itsLine;
  return kind;
}

/** The record that starts here has not been seen to end within the limit. */
function cutOff(start: usize): Scanned {
  return text.end - start > mostBytes + u32(load<u8>(text.end - 1) === CR) ? Scanned.TooLong : Scanned.Incomplete;
}
