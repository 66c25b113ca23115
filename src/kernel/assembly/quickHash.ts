// Eight bytes a step. Hadoop's hash takes one, and gives like keys the same value too often for a table or a sample.

/** 2⁶⁴ over the golden ratio. */
const GOLDEN: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

function mixed(hash: u64, word: u64): u64 {
  const product = (hash ^ word) * GOLDEN;
  return product ^ (product >> 32);
}

/** Of at least one byte. It is never 0. */
export function quickHash(at: usize, length: usize): u64 {
  let hash: u64 = mixed(0, length);
  for (; length > 8; length -= 8, at += 8) hash = mixed(hash, load<u64>(at));
  return mixed(mixed(hash, load<u64>(at) & (u64.MAX_VALUE >> (64 - 8 * length))), 0) | 1;
}
