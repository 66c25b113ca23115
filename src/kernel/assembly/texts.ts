// A text is its length as a varint, and then any bytes. Keys, samples and ordinals are lists of these.
// ../texts.ts reads them.
import { copy } from './bytes';

export const LONGEST_VARINT: usize = 5;

export function varintAt(at: usize): u32 {
  let value: u32 = load<u8>(at);
  if (value < 0x80) return value;
  for (let shift: u32 = 7; value >> shift; shift += 7) value += (u32(load<u8>(++at)) - 1) << shift;
  return value;
}

export function putVarint(at: usize, value: u32): usize {
  for (; value > 0x7f; value >>= 7) store<u8>(at++, value | 0x80);
  store<u8>(at, value);
  return at + 1;
}

export function pastVarint(at: usize): usize {
  while (load<u8>(at) > 0x7f) at++;
  return at + 1;
}

export function textOf(text: usize): usize {
  return pastVarint(text);
}

export function lengthOf(text: usize): usize {
  return varintAt(text);
}

export function after(text: usize): usize {
  const length: usize = load<u8>(text);
  return length < 0x80 ? text + 1 + length : textOf(text) + lengthOf(text);
}

export function putText(at: usize, from: usize, length: usize): usize {
  return copy(putVarint(at, u32(length)), from, length);
}

/** Ends a text whose bytes were written one after its start, before their length was known. */
export function closeText(text: usize, end: usize): usize {
  const length = u32(end - text - 1);
  if (length >= 0x80) return moveAlong(text, length);
  store<u8>(text, length);
  return end;
}

function moveAlong(text: usize, length: u32): usize {
  memory.copy(text + 1 + (31 - clz(length)) / 7, text + 1, length);
  return putVarint(text, length) + length;
}
