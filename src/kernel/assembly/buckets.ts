// The index of a hash table. It finds the entries whose keys may have a hash, and knows nothing of the keys.
import { CACHE_LINE, zeros } from './bytes';
import { lanesWith } from './characters';

/** It fills one cache line: a byte of each entry's hash, how many entries it has, and then their addresses. */
@unmanaged
export class Bucket {
  tags!: u64;
  moreTags!: u32;
  count!: u32;

  get isFull(): bool {
    return this.count === SLOTS;
  }

  /** A bit for each slot whose tag is that of this hash. Empty ones may follow those that are taken. */
  slotsWith(hash: u32): u32 {
    return i8x16.bitmask(lanesWith(v128.load(changetype<usize>(this)), u8(hash))) & ((1 << SLOTS) - 1);
  }

  /** That of the first of some slots. It is 0 if there is none, or if that is empty. */
  entryIn(slots: u32): usize {
    return select(load<usize>(changetype<usize>(this) + 4 * ctz(slots), ENTRIES), 0, slots !== 0);
  }

  add(hash: u32, entry: usize): void {
    store<u8>(changetype<usize>(this) + this.count, hash);
    store<usize>(changetype<usize>(this) + 4 * this.count++, entry, ENTRIES);
  }
}

const ENTRIES = offsetof<Bucket>();
const SLOTS = u32((CACHE_LINE - ENTRIES) / 4);

export class Buckets {
  private readonly first: usize;

  constructor(private readonly count: u32) {
    // `entryIn` may read two lines past the last.
    this.first = (zeros((count + 3) * CACHE_LINE) + CACHE_LINE) & ~(CACHE_LINE - 1);
  }

  of(hash: u32): Bucket {
    return changetype<Bucket>(this.first + usize((u64(hash) * this.count) >> 32) * CACHE_LINE);
  }

  /** The one that a full bucket runs over into. */
  after(bucket: Bucket): Bucket {
    const next = changetype<usize>(bucket) + CACHE_LINE;
    return changetype<Bucket>(next < this.first + this.count * CACHE_LINE ? next : this.first);
  }

  add(hash: u32, entry: usize): void {
    let bucket = this.of(hash);
    while (bucket.isFull) bucket = this.after(bucket);
    bucket.add(hash, entry);
  }
}
