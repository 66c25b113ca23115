export const TAB: u8 = 0x09;
export const LF: u8 = 0x0a;
export const CR: u8 = 0x0d;
export const SPACE: u8 = 0x20;
export const QUOTE: u8 = 0x22;
export const BACKSLASH: u8 = 0x5c;
/** The two bytes of `\N`, as one little-endian number. */
export const NULL_MARK: u16 = 0x4e5c;

/** A bit for each of sixteen bytes that is a line end or one of the two others. */
export function specialsAt(at: usize, delimiters: v128, quotes: v128): u32 {
  const bytes = v128.load(at);
  const breaks = v128.or(i8x16.eq(bytes, i8x16.splat(LF)), i8x16.eq(bytes, i8x16.splat(CR)));
  return i8x16.bitmask(v128.or(breaks, v128.or(i8x16.eq(bytes, delimiters), i8x16.eq(bytes, quotes))));
}

export function isBlank(from: usize, end: usize): bool {
  if (from < end && load<u8>(from) > SPACE) return false;
  while (from < end && (load<u8>(from) === SPACE || load<u8>(from) === TAB)) from++;
  return from === end;
}

export function isNullMark(text: usize, length: usize): bool {
  return length === 2 && load<u16>(text) === NULL_MARK;
}
