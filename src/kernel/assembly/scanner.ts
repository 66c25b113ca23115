// Turns delimited text into a batch. This is the one place that knows how quotes are read.
// Text is copied a step at a time, with a mark in the place of each delimiter, until a byte needs more thought.
import { Bytes, copy, firstLane, STEP } from './bytes';
import { BACKSLASH, CR, escaped, isBlank, isLineEnd, isNullMark, lanesWith, LF } from './characters';
import { CRLF, lineEndsIn, QUOTE, SPACE } from './characters';
import * as dialect from './dialect';
import { closeFrame, FRAME, isMark, NULL_END, pastCells, TEXT_END } from './records';

export { setDialect } from './dialect';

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

/** With a width of 0, each record keeps the cells that it has. */
let width: u32 = 0;
let spareCells: u32 = 0;
let dropsOverhang = true;
let mostColumns: u32 = 0;
let mostBytes: usize = 0;

export function setShape(columns: u32, spare: u32, drops: bool, columnLimit: u32, byteLimit: usize): void {
  width = columns;
  spareCells = spare;
  dropsOverhang = drops;
  mostColumns = columnLimit;
  mostBytes = byteLimit;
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

/** The shortest record is a byte and a line end, and it gains a frame. Only padding, which ends a scan, adds more. */
const MOST_GROWTH: usize = 1 + FRAME / 2;

/** `last` says that no more text follows. Returns the batch that the records go to. */
export function beginText(given: Bytes, last: bool): Bytes {
  // With a line end after the text, no loop has to look for the text's end.
  store<u8>(given.end, LF);
  text = given;
  isLast = last;
  cursor = records = emptyEnds = quotedCells = spacedCells = tightCells = tightQuotes = 0;
  batch = new Bytes(0);
  return batch;
}

export function moveTo(offset: usize, itsLine: u32): void {
  cursor = offset;
  line = itsLine;
}

/** Scans until a record is anything but ordinary, or `most` have been. */
export function scan(most: u32): Scanned {
  const delimiters = i8x16.splat(dialect.delimiter);
  const quotes = i8x16.splat(dialect.quoteStop);
  const backslashes = i8x16.splat(dialect.backslashStop);
  const separators = i8x16.splat(dialect.separatorStop);
  batch.reserve(batch.end, MOST_GROWTH * (text.length - cursor + 1) + width);
  do {
    const scanned = inline.always(scanRecord(delimiters, quotes, backslashes, separators));
    if (scanned !== Scanned.Record) return scanned;
  } while (--most > 0);
  return Scanned.Record;
}

/** The line ends within the record so far, and where the last copy of quoted or literal text ended. */
let breaks: u32 = 0;
let copiedTo: usize = 0;

/** The highest byte that a cell may hold. It is no more UTF-8 than the marks are, so bad bytes stay bad. */
const BELOW_MARKS: u8 = NULL_END - 1;

function stepAt(at: usize): v128 {
  return i8x16.min_u(v128.load(at), i8x16.splat(BELOW_MARKS));
}

/** How many of the lanes before this one are true. */
function countBefore(lanes: v128, lane: usize): u32 {
  return popcnt(i8x16.bitmask(lanes) & ((1 << u32(lane)) - 1));
}

function scanRecord(delimiters: v128, quotes: v128, backslashes: v128, separators: v128): Scanned {
  const start = text.start + cursor;
  const end = text.end;
  if (start >= end) return Scanned.End;
  const frame = batch.end;
  const quotedBefore = quotedCells;
  let at = dialect.isRun ? dialect.pastRun(start) : start;
  let out = frame + FRAME;
  let cells: u32 = 0;
  let lineEnd: usize = 1;
  breaks = 0;
  recordStart = cursor;
  recordLine = line;
  // So the first cell comes after a mark, as the others do.
  store<u8>(out - 1, TEXT_END);

  for (;;) {
    const bytes = stepAt(at);
    const ends = i8x16.eq(bytes, delimiters);
    v128.store(out, v128.or(bytes, ends));
    const others = v128.or(i8x16.eq(bytes, backslashes), i8x16.eq(bytes, separators));
    const stops = v128.or(v128.or(lineEndsIn(bytes), i8x16.eq(bytes, quotes)), others);
    if (i8x16.bitmask(stops) === 0) {
      cells += countBefore(ends, STEP);
      at += STEP;
      out += STEP;
      continue;
    }
    const ordinary = firstLane(stops);
    cells += countBefore(ends, ordinary);
    at += ordinary;
    out += ordinary;

    if (load<u8>(at) === LF) {
      store<u8>(out++, TEXT_END);
      cells++;
      break;
    }
    let mark = TEXT_END;
    if (!dialect.endsBareCell(at)) {
      const startsCell = isMark(out - 1);
      if (startsCell && load<u8>(at) === QUOTE) {
        const opensOn = line + breaks;
        quotedCells++;
        at = inline.always(copyQuoted(out, at + 1));
        out = copiedTo;
        if (at > end) return isLast && end - start <= mostBytes ? fault(Scanned.UnclosedQuote, opensOn) : cutOff(start);
        if (!dialect.endsCell(at))
          return isLast || at + dialect.separatorLength <= end ? fault(Scanned.TextAfterQuote, opensOn) : cutOff(start);
      } else if (startsCell && isNullMark(at, 2) && dialect.endsBareCell(at + 2)) {
        if (dialect.marksNulls) mark = NULL_END;
        else out = copy(out, at, 2);
        at += 2;
      } else {
        at = copyLiteral(out, at);
        out = copiedTo;
        continue;
      }
    }

    store<u8>(out++, mark);
    cells++;
    if (dialect.isRun) at = dialect.pastRun(at);
    if (isLineEnd(at)) {
      if (load<u16>(at) === CRLF) lineEnd = 2;
      break;
    }
    if (!dialect.isRun) at += dialect.separatorLength;
    if (dialect.isSpaced) at = pastSpace(at);
  }

  if (cells > mostColumns) return Scanned.TooManyColumns;
  if (at - start > mostBytes) return cutOff(start);
  at += lineEnd;
  // The line end after the text is not the text's own, and a CR before it may be half of a CRLF.
  if (at > end) {
    if (!isLast) return cutOff(start);
    at = end;
  }
  cursor = at - text.start;
  line += breaks + 1;
  cellCount = cells;
  // A row with `""` in it was written on purpose.
  if (areBlank(frame + FRAME, out) && quotedCells === quotedBefore) return Scanned.Blank;
  if (cells !== width) return addFitted(frame, out);
  addRecord(frame, out);
  return Scanned.Record;
}

/** Copies the text after an opening quote. Returns what follows the closing one, or a place past the text's end. */
function copyQuoted(out: usize, at: usize): usize {
  for (const end = text.end; ;) {
    const bytes = stepAt(at);
    v128.store(out, bytes);
    const ordinary = min(firstLane(v128.or(lanesWith(bytes, QUOTE), lanesWith(bytes, BACKSLASH))), end - at);
    const bareFeeds = v128.andnot(lanesWith(bytes, LF), lanesWith(v128.load(at - 1), CR));
    breaks += countBefore(v128.or(lanesWith(bytes, CR), bareFeeds), ordinary);
    if (ordinary === STEP) {
      at += STEP;
      out += STEP;
      continue;
    }
    at += ordinary;
    out += ordinary;
    if (load<u8>(at) === BACKSLASH) {
      at = copyLiteral(out, at);
      out = copiedTo;
    } else if (at < end && load<u8>(at + 1) === QUOTE) {
      store<u8>(out++, QUOTE);
      at += 2;
    } else break;
  }
  copiedTo = out;
  return at + 1;
}

/** Copies an escape, or a byte that turned out to be ordinary. Returns what follows it. */
function copyLiteral(out: usize, at: usize): usize {
  const isEscape = dialect.hasEscapes && load<u8>(at) === BACKSLASH && at + 1 < text.end;
  if (isEscape) at++;
  breaks += u32(isLineEnd(at));
  store<u8>(out++, min(isEscape ? escaped(load<u8>(at)) : load<u8>(at), BELOW_MARKS));
  if (load<u8>(at++) === CR && load<u8>(at) === LF && at < text.end) store<u8>(out++, load<u8>(at++));
  copiedTo = out;
  return at;
}

function addRecord(frame: usize, end: usize): void {
  let last = end - 2;
  while (isBlank(last)) last--;
  emptyEnds += u32((endsEmpty = isMark(last)));
  records++;
  closeFrame(frame, end, recordLine);
  batch.end = end;
}

/** Holds the cells that were just written to the table's width. */
function addFitted(frame: usize, end: usize): Scanned {
  if (cellCount < width) {
    memory.fill(end, NULL_END, width - cellCount);
    addRecord(frame, end + width - cellCount);
    return Scanned.Short;
  }
  const overhangs = width > 0 && cellCount > width + spareCells;
  const kept = width > 0 ? pastCells(frame + FRAME, width) : end;
  if ((kept < end && !areBlank(kept, end)) || (overhangs && !dropsOverhang)) return Scanned.Long;
  addRecord(frame, kept);
  return overhangs ? Scanned.Overhanging : Scanned.Record;
}

/** A NULL that was marked is not blank. */
function areBlank(at: usize, end: usize): bool {
  if (load<i8>(at) > i8(SPACE)) return false;
  while (at < end && (isBlank(at) || load<u8>(at) === TEXT_END)) at++;
  return at === end;
}

function pastSpace(at: usize): usize {
  const first = load<u8>(at);
  if (first === SPACE) spacedCells += u32(!dialect.endsCell(at + 1));
  else if (first === QUOTE) tightQuotes++;
  else tightCells += u32(!dialect.endsCell(at));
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
