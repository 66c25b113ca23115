// A decimal number in its shortest plain spelling, as `comparedNumber` in ../../join/keys/matching.ts has it.

/** The most that an exponent can lengthen a number by. */
export const NUMBER_GROWTH: usize = 104;

const ZERO: u8 = 0x30;
const PLUS: u8 = 0x2b;
const MINUS: u8 = 0x2d;
const POINT: u8 = 0x2e;
const LOWER_E: u8 = 0x65;

function pastDigits(at: usize, end: usize): usize {
  while (at < end && u8(load<u8>(at) - ZERO) < 10) at++;
  return at;
}

function pastSign(at: usize, end: usize): usize {
  return at + u32(at < end && (load<u8>(at) === PLUS || load<u8>(at) === MINUS));
}

const NO_EXPONENT = i32.MIN_VALUE;

function exponentAt(at: usize, end: usize): i32 {
  if (at === end) return 0;
  const digits = pastSign(at + 1, end);
  if ((load<u8>(at) | 0x20) !== LOWER_E || digits === end || end - digits > 3) return NO_EXPONENT;
  let value = 0;
  for (let next = digits; next < end; next++) value = 10 * value + i32(load<u8>(next) - ZERO);
  if (pastDigits(digits, end) < end || value > 99) return NO_EXPONENT;
  return load<u8>(at + 1) === MINUS ? -value : value;
}

/** Respells text in place if it is a number, and returns its end. There must be room after it for it twice over. */
export function respellNumber(start: usize, end: usize): usize {
  const whole = pastSign(start, end);
  const point = pastDigits(whole, end);
  const hasPoint = point < end && load<u8>(point) === POINT;
  let last = hasPoint ? pastDigits(point + 1, end) : point;
  const exponent = exponentAt(last, end);
  if (last - whole === usize(hasPoint) || exponent === NO_EXPONENT) return end;

  let first = whole;
  while (first < last && (load<u8>(first) === ZERO || first === point)) first++;
  while (last > first && (load<u8>(last - 1) === ZERO || last - 1 === point)) last--;
  // How many of the digits from `first` on stand before the point.
  const before = first === last ? 0 : i32(point - first) + i32(first > point) + exponent;

  let out = end;
  if (first < last && load<u8>(start) === MINUS) store<u8>(out++, MINUS);
  if (before <= 0) store<u8>(out++, ZERO);
  for (let place = min(before, 0), next = first; place < before || next < last; place++) {
    if (place === before) store<u8>(out++, POINT);
    if (next === point) next++;
    store<u8>(out++, place >= 0 && next < last ? load<u8>(next++) : ZERO);
  }
  for (let next = end; next < out; next++) store<u8>(start++, load<u8>(next));
  return start;
}
