// An ordinal is a number or a time as bytes that sort as the values do, exactly. It has no byte below 1 or above 126,
// and none is the start of another. A time counts as the number YYYYMMDDHHMMSS.fraction.
import { Bytes } from './bytes';
import { after, closeText, LONGEST_VARINT, textOf } from './texts';
import { comparedPart } from './host';
import { PARTITION_BYTES } from './keys';
import { addEntry, ENTRY, entryAt, groupEnd } from './entries';
import { sort } from './sort';

enum Scale {
  Number,
  Time,
  Clock,
}

const ZERO: u8 = 0x30;
const MINUS: u8 = 0x2d;
const POINT: u8 = 0x2e;
const COLON: u8 = 0x3a;
const SPACE: u8 = 0x20;
const UPPER_I: u8 = 0x49;
const UPPER_T: u8 = 0x54;
const UPPER_Z: u8 = 0x5a;

/** The first byte is this plus the count of whole digits. From `MANY_DIGITS` on, that count follows it. */
const POSITIVE: u32 = 64;
const MANY_DIGITS: u32 = 60;
const TIME_DIGITS: u32 = 14;
const INFINITE: u8 = 126;
/** Two digits make a byte, from this on. */
const FIRST_PAIR: u32 = 2;
const END: u8 = 1;
/** A negative number has each byte taken from this. */
const MIRROR: u8 = 127;
const MOST_EXTRA: usize = 16 + LONGEST_VARINT;

function isDigit(at: usize): bool {
  return u8(load<u8>(at) - ZERO) < 10;
}

function pastDigits(at: usize, end: usize): usize {
  while (at < end && isDigit(at)) at++;
  return at;
}

/** The number that two digits make, or more than 99 if they are not digits. */
function pairAt(at: usize): u32 {
  return isDigit(at) && isDigit(at + 1) ? 10 * u32(load<u8>(at) - ZERO) + u32(load<u8>(at + 1) - ZERO) : 100;
}

/** Writes digits in pairs, passing over a point, and then the end. */
function putDigits(out: usize, at: usize, end: usize): usize {
  for (let isFirst = true; at < end; at++) {
    if (load<u8>(at) === POINT) continue;
    const digit = u32(load<u8>(at) - ZERO);
    if (isFirst) store<u8>(out++, FIRST_PAIR + 10 * digit);
    else store<u8>(out - 1, load<u8>(out - 1) + digit);
    isFirst = !isFirst;
  }
  store<u8>(out, END);
  return out + 1;
}

/** Takes a number without its sign, in its shortest plain spelling. Returns 0 for any other text. */
function putNumber(out: usize, at: usize, end: usize): usize {
  const point = pastDigits(at, end);
  if (point === at) return 0;
  if (point < end && (load<u8>(point) !== POINT || pastDigits(point + 1, end) < end)) return 0;
  const whole = u32(point - at);
  store<u8>(out++, POSITIVE + min(whole, MANY_DIGITS));
  if (whole >= MANY_DIGITS) {
    for (let unit: u32 = 100_000_000; unit > 0; unit /= 100) store<u8>(out++, FIRST_PAIR + ((whole / unit) % 100));
  }
  return putDigits(out, at, end);
}

/** Takes YYYY-MM-DD with any HH:MM, :SS, fraction and Z after it. Returns 0 for any other text. */
function putTime(out: usize, at: usize, end: usize): usize {
  if (end - at >= 17 && load<u8>(end - 1) === UPPER_Z) end--;
  const length = end - at;
  if (length !== 10 && length !== 16 && length !== 19 && length < 21) return 0;
  if (load<u8>(at + 4) !== MINUS || load<u8>(at + 7) !== MINUS) return 0;
  if (length > 10 && load<u8>(at + 10) !== SPACE && load<u8>(at + 10) !== UPPER_T) return 0;
  if ((length > 10 && load<u8>(at + 13) !== COLON) || (length > 16 && load<u8>(at + 16) !== COLON)) return 0;
  if (length > 19 && (load<u8>(at + 19) !== POINT || pastDigits(at + 20, end) < end)) return 0;

  const century = pairAt(at);
  const year = pairAt(at + 2);
  const month = pairAt(at + 5);
  const day = pairAt(at + 8);
  const hour = length > 10 ? pairAt(at + 11) : 0;
  const minute = length > 10 ? pairAt(at + 14) : 0;
  const second = length > 16 ? pairAt(at + 17) : 0;
  const isLeapYear = (year === 0 ? century : year) % 4 === 0;
  const lastDay: u32 = month === 2 ? 28 + u32(isLeapYear) : 30 + ((month + (month >> 3)) & 1);
  if (century > 99 || year > 99 || month - 1 > 11 || day - 1 >= lastDay) return 0;
  if (hour > 23 || minute > 59 || second > 60) return 0;

  store<u8>(out, POSITIVE + TIME_DIGITS);
  store<u8>(out, FIRST_PAIR + century, 1);
  store<u8>(out, FIRST_PAIR + year, 2);
  store<u8>(out, FIRST_PAIR + month, 3);
  store<u8>(out, FIRST_PAIR + day, 4);
  store<u8>(out, FIRST_PAIR + hour, 5);
  store<u8>(out, FIRST_PAIR + minute, 6);
  store<u8>(out, FIRST_PAIR + second, 7);
  const fraction = at + 20;
  while (end > fraction && load<u8>(end - 1) === ZERO) end--;
  return putDigits(out + 8, fraction, end);
}

function mirror(at: usize, end: usize): void {
  for (; at < end; at++) store<u8>(at, MIRROR - load<u8>(at));
}

/** Returns 0 for text that is not on this scale. The host respells, as a number, whatever is not read here. */
function putValue(out: usize, at: usize, end: usize, scale: Scale): usize {
  let isNegative = load<u8>(at) === MINUS;
  let written: usize = 0;
  if (scale === Scale.Number) written = putNumber(out, at + usize(isNegative), end);
  else if (scale === Scale.Time) written = putTime(out, at, end);
  if (written === 0) {
    const respelt = comparedPart(0, at, end - at);
    if (respelt.length === 0) return 0;
    isNegative = load<u8>(respelt.start) === MINUS;
    const first = respelt.start + usize(isNegative);
    written = load<u8>(first) === UPPER_I ? putInfinity(out) : putNumber(out, first, respelt.end);
  }
  if (isNegative) mirror(out, written);
  return written;
}

function putInfinity(out: usize): usize {
  store<u8>(out, INFINITE);
  return out + 1;
}

/** The place of the first text that the last call of `ordinalsOf` could not read, or -1. */
export let misfit: i32 = -1;

/** A cell for each of some one-part keys. It is empty where the key is, or cannot be read. */
export function ordinalsOf(keys: Bytes, scale: Scale, descending: bool): Bytes {
  const ordinals = new Bytes(keys.length);
  misfit = -1;
  for (let key = keys.start, n = 0; key < keys.end; key = after(key), n++) {
    const text = textOf(key) + PARTITION_BYTES;
    const textEnd = after(key);
    const start = ordinals.reserve(ordinals.end, textEnd - text + MOST_EXTRA) + 1;
    let end = start;
    if (text < textEnd) {
      end = putValue(start, text, textEnd, scale);
      if (end === 0 && misfit < 0) misfit = n;
      end = max(start, end);
      if (descending) mirror(start, end);
    }
    ordinals.end = closeText(start - 1, end);
  }
  return ordinals;
}

/** For each of some cells, how many different ones sort before it. */
export function ranksOf(cells: Bytes): Bytes {
  const entries = new Bytes(2 * cells.length);
  let count: u32 = 0;
  for (let cell = cells.start; cell < cells.end; cell = after(cell)) addEntry(entries, cell, count++);
  const ranks = new Bytes(4 * count);
  ranks.extend(4 * count);
  if (count > 0) sort(entries);
  for (let at = entries.start, rank: u32 = 0; at < entries.end; rank++) {
    for (const end = groupEnd(at, entries.end); at < end; at += ENTRY) {
      store<u32>(ranks.start + 4 * entryAt(at).value, rank);
    }
  }
  return ranks;
}
