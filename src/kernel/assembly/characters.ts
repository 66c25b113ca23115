export const TAB: u8 = 0x09;
export const LF: u8 = 0x0a;
export const CR: u8 = 0x0d;
export const SPACE: u8 = 0x20;
export const QUOTE: u8 = 0x22;
export const BACKSLASH: u8 = 0x5c;
/** These are two bytes each, as one little-endian number. The second is `\N`. */
export const CRLF: u16 = 0x0a0d;
export const NULL_MARK: u16 = 0x4e5c;

export function lanesWith(bytes: v128, byte: u8): v128 {
  return i8x16.eq(bytes, i8x16.splat(byte));
}

export function lineEndsIn(bytes: v128): v128 {
  return v128.or(lanesWith(bytes, LF), lanesWith(bytes, CR));
}

export function isLineEnd(at: usize): bool {
  const byte = load<u8>(at);
  return byte === LF || byte === CR;
}

export function isBlank(at: usize): bool {
  const byte = load<u8>(at);
  return byte === SPACE || byte === TAB;
}

export function isNullMark(text: usize, length: usize): bool {
  return length === 2 && load<u16>(text) === NULL_MARK;
}

/** What a character stands for after a backslash, as in MySQL's LOAD DATA: \0, \b, \n, \r, \t, \Z, or else itself. */
export function escaped(byte: u8): u8 {
  if (byte === 0x30) return 0;
  if (byte === 0x62) return 0x08;
  if (byte === 0x6e) return LF;
  if (byte === 0x72) return CR;
  if (byte === 0x74) return TAB;
  return byte === 0x5a ? 0x1a : byte;
}
