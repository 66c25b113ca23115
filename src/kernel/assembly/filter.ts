// A Bloom filter. `filterBitsOf` in src/join/strategies/strategies.ts says which bits a key has.
import { Bytes, copy } from './bytes';
import { VALUE } from './records';
import { after, textOf } from './texts';
import { ALONE, hashOf, isKeyless, KEYLESS, PARTITION_BYTES } from './keys';
import { nextKey } from './runs';

export class Sieved {
  constructor(
    /** For each record: 0 if it passed, or else ALONE or KEYLESS. */
    readonly verdicts: Bytes,
    readonly passed: Bytes,
    readonly passedKeys: Bytes,
    readonly ruledOut: Bytes,
  ) {}
}

function nthBit(hash: u32, n: u32, bits: u32): u32 {
  let mixed = hash + n * 0x9e3779b9;
  mixed = (mixed ^ (mixed >> 16)) * 0x85ebca6b;
  mixed = (mixed ^ (mixed >> 13)) * 0xc2b2ae35;
  return (mixed ^ (mixed >> 16)) % bits;
}

/** Sets the bits of a sorted run's keys. */
export function setBits(filter: Bytes, bits: u32, hashes: u32, keys: Bytes): void {
  for (let key = keys.start; key < keys.end; key = nextKey(key)) {
    if (isKeyless(key)) continue;
    const hash = hashOf(textOf(key) + PARTITION_BYTES, after(key));
    for (let n: u32 = 0; n < hashes; n++) {
      const bit = nthBit(hash, n, bits);
      const at = filter.start + (bit >> 3);
      store<u8>(at, u32(load<u8>(at)) | (1 << (bit & 7)));
    }
  }
}

function mayHave(filter: Bytes, bits: u32, hashes: u32, key: usize): bool {
  const hash = hashOf(textOf(key) + PARTITION_BYTES, after(key));
  for (let n: u32 = 0; n < hashes; n++) {
    const bit = nthBit(hash, n, bits);
    if (!(u32(load<u8>(filter.start + (bit >> 3))) & (1 << (bit & 7)))) return false;
  }
  return true;
}

/** Parts the records that may have a partner from those that cannot. */
export function sieve(filter: Bytes, bits: u32, hashes: u32, values: Bytes, keys: Bytes): Sieved {
  const room = values.length;
  const sieved = new Sieved(new Bytes(room / 2), new Bytes(room), new Bytes(keys.length), new Bytes(room));
  for (let value = values.start, key = keys.start; value < values.end; value += VALUE, key = after(key)) {
    const verdict = isKeyless(key) ? KEYLESS : mayHave(filter, bits, hashes, key) ? 0 : ALONE;
    sieved.verdicts.push(u32(verdict));
    store<u64>(select(sieved.passed, sieved.ruledOut, verdict === 0).extend(VALUE), load<u64>(value));
    if (verdict === 0) sieved.passedKeys.end = copy(sieved.passedKeys.end, key, after(key) - key);
  }
  return sieved;
}
