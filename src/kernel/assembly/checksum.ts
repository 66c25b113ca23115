// XXH64 with a seed of 0, whose low half ends a Zstandard frame.
import { Bytes } from './bytes';

const PRIME_1: u64 = (u64(0x9e3779b1) << 32) | 0x85ebca87;
const PRIME_2: u64 = (u64(0xc2b2ae3d) << 32) | 0x27d4eb4f;
const PRIME_3: u64 = (u64(0x165667b1) << 32) | 0x9e3779f9;
const PRIME_4: u64 = (u64(0x85ebca77) << 32) | 0xc2b2ae63;
const PRIME_5: u64 = (u64(0x27d4eb2f) << 32) | 0x165667c5;
const STRIPE: usize = 32;

class Checksum {
  a: u64 = PRIME_1 + PRIME_2;
  b: u64 = PRIME_2;
  c: u64 = 0;
  d: u64 = 0 - PRIME_1;
  length: u64 = 0;
}

function mixed(lane: u64, input: u64): u64 {
  return rotl(lane + input * PRIME_2, 31) * PRIME_1;
}

function merged(hash: u64, lane: u64): u64 {
  return (hash ^ mixed(0, lane)) * PRIME_1 + PRIME_4;
}

export function newChecksum(): Checksum {
  return new Checksum();
}

/** The bytes must be whole stripes. */
export function addStripes(sum: Checksum, bytes: Bytes): void {
  for (let at = bytes.start; at < bytes.end; at += STRIPE) {
    sum.a = mixed(sum.a, load<u64>(at));
    sum.b = mixed(sum.b, load<u64>(at + 8));
    sum.c = mixed(sum.c, load<u64>(at + 16));
    sum.d = mixed(sum.d, load<u64>(at + 24));
  }
  sum.length += bytes.length;
}

/** `rest` is less than a stripe. */
export function endChecksum(sum: Checksum, rest: Bytes): u32 {
  let hash = PRIME_5;
  if (sum.length > 0) {
    hash = rotl(sum.a, 1) + rotl(sum.b, 7) + rotl(sum.c, 12) + rotl(sum.d, 18);
    hash = merged(merged(merged(merged(hash, sum.a), sum.b), sum.c), sum.d);
  }
  hash += sum.length + rest.length;
  let at = rest.start;
  for (; at + 8 <= rest.end; at += 8) hash = rotl(hash ^ mixed(0, load<u64>(at)), 27) * PRIME_1 + PRIME_4;
  for (; at + 4 <= rest.end; at += 4) hash = rotl(hash ^ (u64(load<u32>(at)) * PRIME_1), 23) * PRIME_2 + PRIME_3;
  for (; at < rest.end; at++) hash = rotl(hash ^ (u64(load<u8>(at)) * PRIME_5), 11) * PRIME_1;
  hash = (hash ^ (hash >> 33)) * PRIME_2;
  hash = (hash ^ (hash >> 29)) * PRIME_3;
  return u32(hash ^ (hash >> 32));
}
