import { Bytes } from '../../tables/bytes';
import type { Plan } from '../plan';
import type { Store } from '../store';

const CACHE_LINE = 64;

interface Slot {
  address: number;
  block: Bytes;
  room?: Buffer;
  /** Kept only so that the reads which make it are not optimized away. */
  touched: number;
}

/** Holds one block for each of the runs that are being read. */
export class BlockCache {
  private readonly slots: Slot[] = [];

  constructor(
    private readonly store: Store,
    private readonly plan: Plan,
  ) {}

  /** The block is good until another is asked for under the same run. */
  get(run: number, address: number, length: number): Bytes {
    const slot = this.slots[run];
    return slot?.address === address ? slot.block : this.load(run, address, length);
  }

  private load(run: number, address: number, length: number): Bytes {
    while (this.slots.length <= run) this.slots.push({ address: NaN, block: new Bytes(), room: undefined, touched: 0 });
    const slot = this.slots[run]!;
    // A block ends with the entry that fills it, so it is a little over its size.
    if (this.store.isSpilled(address)) slot.room ??= Buffer.allocUnsafeSlow(2 * this.plan.blockBytes);
    slot.address = NaN;
    slot.block = new Bytes(this.store.get({ address, length }, slot.room));
    slot.address = address;
    slot.touched = touch(slot.block);
    return slot.block;
  }
}

/** A processor reads ahead in one stream but not in a hundred, so a block is brought into its cache in one go. */
function touch({ buffer }: Bytes): number {
  let bits = 0;
  for (let at = 0; at < buffer.length; at += CACHE_LINE) bits |= buffer[at]!;
  return bits;
}
