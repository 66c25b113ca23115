import { MIB } from '../../join/limits';
import { bytesOf, copyBytes } from '../../kernel/kernel';
import type { Budget } from './budget';
import { PORTION_NUMBERS, portionAt, type Extent, type Portions } from './portions';
import { SpillFiles, type SpillState } from './spillFiles';

/** What the threads of a run have in common. */
export interface StoreState {
  memory: ArrayBufferLike;
  /** How much of the memory has been handed out. */
  used: BigInt64Array;
  spill: SpillState;
}

/** So that stored bytes can be viewed as any typed array. */
const ALIGNMENT = 8;
const RESERVED_BYTES = 16 * MIB;

/** Holds what a run writes once and reads later: in memory while there is room, and then in spill files. */
export class Store {
  private constructor(
    private readonly memory: ArrayBufferLike,
    private readonly used: BigInt64Array,
    readonly spill: SpillFiles,
  ) {}

  static create({ storeBytes, spillFiles, tempDir }: Budget): Store {
    const memory = new SharedArrayBuffer(storeBytes);
    return new Store(memory, new BigInt64Array(new SharedArrayBuffer(8)), SpillFiles.create(spillFiles, tempDir));
  }

  static fromShared({ memory, used, spill }: StoreState): Store {
    return new Store(memory, used, new SpillFiles(spill));
  }

  share(): StoreState {
    return { memory: this.memory, used: this.used, spill: this.spill.share() };
  }

  isSpilled({ address }: Extent): boolean {
    return address >= this.firstSpilled;
  }

  /** The first spill file that is needed to read an extent from an offset on. */
  fileAt(extent: Extent, offset: number): number {
    return this.isSpilled(extent) ? this.spill.fileAt(this.inSpill(extent), offset) : Infinity;
  }

  /** The same for the first that any of some portions needs. */
  firstFileOf(portions: Portions): number {
    let first = Infinity;
    if (this.spill.bytes === 0) return first;
    for (let at = 0; at < portions.length; at += PORTION_NUMBERS) {
      const portion = portionAt(portions, at);
      first = Math.min(first, this.fileAt(portion, portion.start));
    }
    return first;
  }

  put(view: ArrayBufferView): Extent {
    return this.place(view, this.reserved, (bytes) => this.spill.append(bytes));
  }

  /** These may also have the last of the memory. */
  putOftenRead(view: ArrayBufferView): Extent {
    return this.place(view, 0, (bytes) => this.spill.append(bytes));
  }

  /** For bytes in key order, whose start is not needed again once the first keys are reduced. */
  putSorted(view: ArrayBufferView): Extent {
    return this.place(view, this.reserved, (bytes) => this.spill.spread(bytes));
  }

  /** For bytes that memory has no room for, whatever the store has left. */
  putOnDisk(bytes: Uint8Array): Extent {
    return { address: this.firstSpilled + this.spill.append(bytes), length: bytes.length };
  }

  /** Fills `target` with an extent's bytes from an offset on. */
  read(extent: Extent, target: Uint8Array, offset = 0): void {
    if (this.isSpilled(extent)) this.spill.read(this.inSpill(extent), target, offset);
    else copyBytes(new Uint8Array(this.memory, extent.address + offset, target.length), target);
  }

  /** Fills `target` with some portions, one after another. */
  readAll(portions: Portions, target: Uint8Array): void {
    for (let at = 0, filled = 0; at < portions.length; at += PORTION_NUMBERS) {
      const portion = portionAt(portions, at);
      this.read(portion, target.subarray(filled, (filled += portion.end - portion.start)), portion.start);
    }
  }

  get(extent: Extent): Buffer {
    if (!this.isSpilled(extent)) return Buffer.from(this.memory, extent.address, extent.length);
    const bytes = Buffer.allocUnsafeSlow(extent.length);
    this.read(extent, bytes);
    return bytes;
  }

  getUint32s(extent: Extent): Uint32Array {
    const { buffer, byteOffset, length } = this.get(extent);
    return new Uint32Array(buffer, byteOffset, length / 4);
  }

  getFloat64s(extent: Extent): Float64Array {
    const { buffer, byteOffset, length } = this.get(extent);
    return new Float64Array(buffer, byteOffset, length / 8);
  }

  private get firstSpilled(): number {
    return this.memory.byteLength + 1;
  }

  private get reserved(): number {
    return Math.min(RESERVED_BYTES, this.memory.byteLength / 2);
  }

  private inSpill({ address, length }: Extent): Extent {
    return { address: address - this.firstSpilled, length };
  }

  private place(view: ArrayBufferView, reserved: number, spill: (bytes: Uint8Array) => number): Extent {
    const { memory, used } = this;
    const bytes = bytesOf(view);
    const { length } = bytes;
    const mayFit = Number(Atomics.load(used, 0)) + length <= memory.byteLength - reserved;
    const address = mayFit ? Number(Atomics.add(used, 0, BigInt(Math.ceil(length / ALIGNMENT) * ALIGNMENT))) : Infinity;
    if (address + length > memory.byteLength) return { address: this.firstSpilled + spill(bytes), length };
    copyBytes(bytes, new Uint8Array(memory), address);
    return { address, length };
  }
}
