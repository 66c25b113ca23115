import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { MIB } from '../join/limits';
import { cancelled, JoinError } from '../join/problem';
import { message } from '../messages';
import { copyChunk } from '../tables/bytes';
import { errorCode } from '../tables/fileErrors';
import { temporaryPath } from '../tables/temporary';

/** Where some stored bytes are. */
export interface Extent {
  address: number;
  length: number;
}

/** What the threads of a run have in common. */
export interface StoreState {
  memory: ArrayBufferLike;
  /** How much of the memory, and of the spill file, has been handed out. */
  used: BigInt64Array;
  tempDir: string;
  file?: number;
}

const [IN_MEMORY, ON_DISK] = [0, 1];
/** So that stored bytes can be viewed as any typed array. */
const ALIGNMENT = 8;
const RESERVED_BYTES = 16 * MIB;

/** Holds what a run writes once and reads later: in memory while there is room, and then in one spill file. */
export class Store {
  private closed = false;

  constructor(private readonly state: StoreState) {}

  static create(bytes: number, tempDir: string, shared: boolean): Store {
    const memory = shared ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
    return new Store({ memory, used: new BigInt64Array(new SharedArrayBuffer(16)), tempDir });
  }

  get spilledBytes(): number {
    return Number(Atomics.load(this.state.used, ON_DISK));
  }

  /** For other threads, which cannot open the file for themselves. */
  share(): StoreState {
    this.onFile(() => undefined);
    return this.state;
  }

  isSpilled(address: number): boolean {
    return address > this.state.memory.byteLength;
  }

  /** What is read often may also have the last of the memory. */
  put({ buffer, byteOffset, byteLength: length }: ArrayBufferView, isReadOften = false): Extent {
    const { memory, used } = this.state;
    const bytes = new Uint8Array(buffer, byteOffset, length);
    const room = memory.byteLength - (isReadOften ? 0 : Math.min(RESERVED_BYTES, memory.byteLength / 2));
    const mayFit = Number(Atomics.load(used, IN_MEMORY)) + length <= room;
    const address = mayFit ? this.claim(IN_MEMORY, length) : Infinity;
    if (address + length <= memory.byteLength) {
      copyChunk(bytes, Buffer.from(memory, address, length), 0);
      return { address, length };
    }
    const position = this.claim(ON_DISK, length);
    this.onFile((file) => {
      for (let done = 0; done < length;) done += writeSync(file, bytes, done, length - done, position + done);
    });
    return { address: this.fileAddress + position, length };
  }

  get({ address, length }: Extent): Buffer {
    if (!this.isSpilled(address)) return Buffer.from(this.state.memory, address, length);
    const bytes = Buffer.allocUnsafeSlow(length);
    this.read(address, bytes, 0, length);
    return bytes;
  }

  /** Copies stored bytes into part of a buffer. */
  read(address: number, target: Buffer, start: number, end: number): void {
    if (!this.isSpilled(address))
      return copyChunk(new Uint8Array(this.state.memory, address, end - start), target, start);
    this.onFile((file) => {
      for (let at = start; at < end;) {
        const read = readSync(file, target, at, end - at, address - this.fileAddress + at - start);
        if (read === 0) throw Object.assign(new Error(), { code: 'EIO' });
        at += read;
      }
    });
  }

  getUint32s(extent: Extent): Uint32Array {
    const { buffer, byteOffset, length } = this.get(extent);
    return new Uint32Array(buffer, byteOffset, length / 4);
  }

  getFloat64s(extent: Extent): Float64Array {
    const { buffer, byteOffset, length } = this.get(extent);
    return new Float64Array(buffer, byteOffset, length / 8);
  }

  /** No other thread may still be using the file, since its number will go to the next one opened. */
  close(): void {
    if (!this.closed && this.state.file !== undefined) closeSync(this.state.file);
    this.closed = true;
  }

  private get fileAddress(): number {
    return this.state.memory.byteLength + 1;
  }

  private claim(where: number, length: number): number {
    return Number(Atomics.add(this.state.used, where, BigInt(Math.ceil(length / ALIGNMENT) * ALIGNMENT)));
  }

  private onFile(action: (file: number) => void): void {
    if (this.closed) throw cancelled();
    try {
      action((this.state.file ??= openNameless(this.state.tempDir)));
    } catch (error) {
      const code = errorCode(error);
      throw code ? new JoinError(message('cannotSpill', { folder: this.state.tempDir, code })) : error;
    }
  }
}

/** With its name gone, nobody else can open it, and the system frees it however the process ends. */
function openNameless(folder: string): number {
  const path = temporaryPath(folder);
  const file = openSync(path, 'wx+', 0o600);
  try {
    unlinkSync(path);
  } catch {
    // Some network drives keep the name of an open file. A later run sweeps it.
  }
  return file;
}
