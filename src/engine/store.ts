import { MIB } from '../join/limits';
import { copyChunk } from '../tables/bytes';
import type { Plan } from './plan';
import { fileAt, SpillFiles, type SpillState } from './spillFiles';

/** Where some stored bytes are. */
export interface Extent {
  address: number;
  length: number;
}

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

  static create({ storeBytes, threads, spillFiles, tempDir }: Plan): Store {
    const memory = threads > 1 ? new SharedArrayBuffer(storeBytes) : new ArrayBuffer(storeBytes);
    return new Store(memory, new BigInt64Array(new SharedArrayBuffer(8)), SpillFiles.create(spillFiles, tempDir));
  }

  static fromShared({ memory, used, spill }: StoreState): Store {
    return new Store(memory, used, new SpillFiles(spill));
  }

  share(): StoreState {
    return { memory: this.memory, used: this.used, spill: this.spill.share() };
  }

  isSpilled(address: number): boolean {
    return address >= this.firstSpilled;
  }

  /** The first spill file that any of these addresses needs. */
  firstFileOf(addresses: number[]): number {
    const spilled = addresses.filter((address) => this.isSpilled(address));
    return spilled.reduce((first, address) => Math.min(first, fileAt(address - this.firstSpilled)), Infinity);
  }

  /** For `along`, see `SpillFiles.append`. By default the bytes stay until the store is closed. */
  put(view: ArrayBufferView, along = 1): Extent {
    return this.place(view, along, Math.min(RESERVED_BYTES, this.memory.byteLength / 2));
  }

  /** These may also have the last of the memory. */
  putOftenRead(view: ArrayBufferView): Extent {
    return this.place(view, 1, 0);
  }

  get({ address, length }: Extent): Buffer {
    if (!this.isSpilled(address)) return Buffer.from(this.memory, address, length);
    const bytes = Buffer.allocUnsafeSlow(length);
    this.read(address, bytes, 0, length);
    return bytes;
  }

  /** Copies stored bytes into part of a buffer. */
  read(address: number, target: Buffer, start: number, end: number): void {
    if (this.isSpilled(address)) this.spill.read(address - this.firstSpilled, target, start, end);
    else copyChunk(new Uint8Array(this.memory, address, end - start), target, start);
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

  private place({ buffer, byteOffset, byteLength: length }: ArrayBufferView, along: number, reserved: number): Extent {
    const { memory, used } = this;
    const bytes = new Uint8Array(buffer, byteOffset, length);
    const mayFit = Number(Atomics.load(used, 0)) + length <= memory.byteLength - reserved;
    const address = mayFit ? Number(Atomics.add(used, 0, BigInt(Math.ceil(length / ALIGNMENT) * ALIGNMENT))) : Infinity;
    if (address + length > memory.byteLength)
      return { address: this.firstSpilled + this.spill.append(bytes, along), length };
    copyChunk(bytes, Buffer.from(memory, address, length), 0);
    return { address, length };
  }
}
