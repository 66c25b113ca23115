// The index of a hash table. It finds the entries whose keys may have a hash, and knows nothing of the keys.
import { STEP, zeros } from './bytes';
import { CACHE_LINE, wantLineOf } from './prefetch';

const SLOTS: u32 = 10;
const ENTRIES: usize = 2 * SLOTS;
const COUNT: usize = ENTRIES + 4 * SLOTS;

/** It fills one cache line: a 16-bit tag from each entry's hash, the entries' addresses, and how many they are. */
@unmanaged
export class Bucket {
  get isFull(): bool {
    return load<u32>(changetype<usize>(this), COUNT) === SLOTS;
  }

  /** A bit for each slot whose tag is that of this hash. Empty ones may follow those that are taken. */
  slotsWith(hash: u32): u32 {
    const tag = i16x8.splat(u16(hash));
    const first = i16x8.eq(v128.load(changetype<usize>(this)), tag);
    const last = i16x8.eq(v128.load(changetype<usize>(this), STEP), tag);
    return i8x16.bitmask(i8x16.narrow_i16x8_s(first, last)) & ((1 << SLOTS) - 1);
  }

  /** That of the first of some slots. It is 0 if there is none, or if that is empty. */
  entryIn(slots: u32): usize {
    const slot = ctz(slots | (1 << SLOTS));
    return select(load<usize>(changetype<usize>(this) + 4 * slot, ENTRIES), 0, slot < SLOTS);
  }

  add(hash: u32, entry: usize): void {
    const at = changetype<usize>(this);
    const slot = load<u32>(at, COUNT);
    store<u16>(at + 2 * slot, hash);
    store<usize>(at + 4 * slot, entry, ENTRIES);
    store<u32>(at, slot + 1, COUNT);
  }
}

export class Buckets {
  private readonly first: usize;

  constructor(private readonly count: u32) {
    this.first = (zeros((count + 1) * CACHE_LINE) + CACHE_LINE) & ~(CACHE_LINE - 1);
  }

  of(hash: u32): Bucket {
    return changetype<Bucket>(this.first + usize((u64(hash) * this.count) >> 32) * CACHE_LINE);
  }

  /** Lists this hash's bucket to be fetched. */
  want(hash: u32): void {
    wantLineOf(changetype<usize>(this.of(hash)));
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
