// The rules for a key's text, which ../../join/keys/matching.ts defines. What each character is, the host says once.
import { copy, firstLane, STEP } from './bytes';
import { BACKSLASH, SPACE } from './characters';
import { traitsOf } from './host';
import { isMark } from './records';

/** Above the character's lower case. */
const PADDING: u32 = 1 << 16;
const INVISIBLE: u32 = 1 << 17;
/** What becomes of it depends on its neighbours, or is not one character of the same size. */
const COMPOSES: u32 = 1 << 18;
const FOLDS_ODDLY: u32 = 1 << 19;
const KNOWN: u32 = 1 << 20;

/** Returned for text that only the host can compare. */
export const BEYOND: usize = 0;

/** The hyphen and the point lie between these two. */
const COMMA: u8 = 0x2c;
const SLASH: u8 = 0x2f;
const ZERO: u8 = 0x30;
const UNDERSCORE: u8 = 0x5f;

/** Instances that share a memory learn them together. */
const TRAITS = memory.data(4 << 16);

function sizeAt(at: usize): usize {
  const lead = load<u8>(at);
  return lead < 0x80 ? 1 : clz(~(u32(lead) << 24));
}

function traitsAt(at: usize, size: usize): u32 {
  if (size > 3) return COMPOSES;
  const bytes = load<u32>(at);
  const point =
    size === 3
      ? ((bytes & 0x0f) << 12) | ((bytes >> 2) & 0xfc0) | ((bytes >> 16) & 0x3f)
      : size === 2
        ? ((bytes & 0x1f) << 6) | ((bytes >> 8) & 0x3f)
        : bytes & 0x7f;
  const traits = load<u32>(TRAITS + 4 * point);
  return traits !== 0 ? traits : learn(point);
}

function learn(point: u32): u32 {
  store<u32>(TRAITS + 4 * point, traitsOf(point) | KNOWN);
  return load<u32>(TRAITS + 4 * point);
}

/** How many of the next sixteen bytes are printable ASCII. Read as signed, the bytes past ASCII are below a space too. */
function printable(bytes: v128): usize {
  return firstLane(i8x16.lt_s(bytes, i8x16.splat(0x20)));
}

/** The length of a cell that is printable ASCII, with no padding and no backslash first. Of any other it is 0. */
export function tidyLength(cell: usize): usize {
  let end = cell;
  let more: usize;
  while ((more = printable(v128.load(end))) === STEP) end += STEP;
  end += more;
  const first = load<u8>(cell);
  if (first === SPACE || first === BACKSLASH) return 0;
  return isMark(end) && load<u8>(end - 1) !== SPACE ? end - cell : 0;
}

/** Copies text, and returns where the copy ends. Unless `isExact`, none of it may be invisible or compose. */
export function copyPlain(out: usize, at: usize, length: usize, isExact: bool): usize {
  const first = printable(v128.load(at));
  if (first < length && !isPlain(at + first, at + length, isExact)) return BEYOND;
  return copy(out, at, length);
}

function isPlain(at: usize, end: usize, isExact: bool): bool {
  let traits: u32 = 0;
  while (at < end) {
    const lead = load<i8>(at);
    if (lead >= 0x20) at += printable(v128.load(at));
    // These two bytes are escaped in a key of several parts.
    else if (u8(lead) <= 1) return false;
    // Branching on the size lets the processor run ahead to the next character.
    else if (u8(lead) >> 4 === 0xe) traits |= traitsAt((at += 3) - 3, 3);
    else {
      traits |= traitsAt(at, sizeAt(at));
      at += sizeAt(at);
    }
  }
  return isExact || !(traits & (COMPOSES | INVISIBLE));
}

/** Takes the padding off both ends, in place. Returns the new end. */
export function trim(start: usize, end: usize): usize {
  // Read as signed, only printable ASCII is above a space.
  if (load<i8>(start) > 0x20 && load<i8>(end - 1) > 0x20) return end;
  while (end > start) {
    let last = end - 1;
    while ((load<u8>(last) & 0xc0) === 0x80) last--;
    if (!(traitsAt(last, end - last) & PADDING)) break;
    end = last;
  }
  let first = start;
  while (first < end && traitsAt(first, sizeAt(first)) & PADDING) first += sizeAt(first);
  if (first > start) memory.copy(start, first, end - first);
  return end - (first - start);
}

/** Puts text in lower case, in place. Returns its end. */
export function foldCase(at: usize, end: usize): usize {
  while (at < end) {
    const bytes = v128.load(at);
    let size = printable(bytes);
    if (size > 0) {
      const capitals = i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(0x41)), i8x16.splat(26));
      v128.store(at, v128.or(bytes, v128.and(capitals, i8x16.splat(0x20))));
    } else {
      size = sizeAt(at);
      const traits = traitsAt(at, size);
      if (traits & (COMPOSES | FOLDS_ODDLY)) return BEYOND;
      putCharacter(at, size, traits & 0xffff);
    }
    at += size;
  }
  return end;
}

/**
 * The rule `loose` for ASCII words in lower case, in place. Returns the new end.
 * A hyphen, point or comma that could belong to a number is the host's to judge.
 */
export function dropPunctuation(start: usize, end: usize): usize {
  const startsWithLetter = isLetter(load<u8>(start));
  let out = start;
  let last: u8 = 0;
  for (let at = start; at < end; at++) {
    const byte = load<u8>(at);
    const isBetweenWords = startsWithLetter && isLetter(last) && at + 1 < end;
    if (isLetter(byte) || u8(byte - ZERO) < 10) store<u8>(out++, byte);
    else if (byte !== SPACE && byte !== UNDERSCORE && !(isBetweenWords && byte >= COMMA && byte <= SLASH))
      return BEYOND;
    last = byte;
  }
  return out === start ? BEYOND : out;
}

function isLetter(byte: u8): bool {
  return u8(byte - 0x61) < 26;
}

function putCharacter(at: usize, size: usize, point: u32): void {
  for (let next = size - 1; next > 0; next--, point >>= 6) store<u8>(at + next, 0x80 | (point & 0x3f));
  store<u8>(at, size === 1 ? point : (0xf00 >> u32(size)) | point);
}
