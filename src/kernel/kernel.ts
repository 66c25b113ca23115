import { readFileSync } from 'node:fs';
import path from 'node:path';
import { MIB } from '../join/limits';
import type { Exports, Handle, Host } from './exports';
import { traitsOf } from './traits';

/** A memory never shrinks, so one that huge records have stretched is not used again. */
const MOST_KEPT_BYTES = 128 * MIB;

/** Enough for the kernel's constants, and all that 32 bits can reach. */
const SHARED_PAGES = { initial: 8, maximum: 1 << 16 };

/** The first two fields of `Bytes` in assembly/bytes.ts. */
const [START, END] = [0, 1];

let compiled: WebAssembly.Module | undefined;
let compiledToShare: WebAssembly.Module | undefined;

const compile = (name: string) => new WebAssembly.Module(readFileSync(path.join(import.meta.dirname, name)));

/** Threads that share this share its machine code too. */
export const kernelModule = (): WebAssembly.Module => (compiled ??= compile('kernel.wasm'));

export function useKernelModule(module: WebAssembly.Module): void {
  compiled = module;
}

/** An instance of the kernel, with memory of its own. One piece of work has it at a time. */
export class Kernel {
  private static readonly idle: Kernel[] = [];

  readonly exports: Exports;
  /** Set by whoever calls a function that calls back. */
  readonly host: Partial<Host> = {};

  private words = new Uint32Array();

  private constructor(module: WebAssembly.Module, memory?: WebAssembly.Memory) {
    const host: Host = {
      comparedPart: (part, text, length) => this.host.comparedPart!(part, text, length),
    };
    const imports = { host: { ...host, traitsOf }, env: { memory } };
    this.exports = new WebAssembly.Instance(module, imports).exports as Exports;
  }

  /** To be released when the work is done. */
  static take(): Kernel {
    return Kernel.idle.pop() ?? new Kernel(kernelModule());
  }

  /** It can read all that other threads' kernels have made in this memory. It is never released. */
  static sharing(memory = new WebAssembly.Memory({ ...SHARED_PAGES, shared: true })): Kernel {
    return new Kernel((compiledToShare ??= compile('kernel-shared.wasm')), memory);
  }

  static use<T>(work: (kernel: Kernel) => T): T {
    const kernel = Kernel.take();
    try {
      return work(kernel);
    } finally {
      kernel.release();
    }
  }

  release(): void {
    this.exports.reset();
    if (this.exports.memory.buffer.byteLength <= MOST_KEPT_BYTES) Kernel.idle.push(this);
  }

  /** Adds room to some bytes, and gives it to be filled. Like every view, it is good until the kernel next runs. */
  extend(bytes: Handle, length: number): Buffer {
    return this.viewAt(this.exports.extend(bytes, length), length);
  }

  /** New bytes, as `fill` writes them. */
  make(length: number, fill: (target: Buffer) => void): Handle {
    const bytes = this.exports.newBytes(length);
    fill(this.extend(bytes, length));
    return bytes;
  }

  load(view: ArrayBufferView): Handle {
    return this.make(view.byteLength, (target) => copyBytes(bytesOf(view), target));
  }

  lengthOf(bytes: Handle): number {
    return this.field(bytes, END) - this.field(bytes, START);
  }

  view(bytes: Handle): Buffer {
    return this.viewAt(this.field(bytes, START), this.lengthOf(bytes));
  }

  numbers(bytes: Handle): Uint32Array {
    return new Uint32Array(this.exports.memory.buffer, this.field(bytes, START), this.lengthOf(bytes) / 4);
  }

  signed(bytes: Handle): Int32Array {
    return new Int32Array(this.exports.memory.buffer, this.field(bytes, START), this.lengthOf(bytes) / 4);
  }

  viewAt(start: number, length: number): Buffer {
    return Buffer.from(this.exports.memory.buffer, start >>> 0, length);
  }

  /** The first fields of one of the kernel's objects. */
  fields(object: Handle, count: number): Handle[] {
    return Array.from({ length: count }, (_, n) => this.field(object, n) as Handle);
  }

  private field(object: Handle, n: number): number {
    const at = (object >>> 2) + n;
    // When the memory grows, a view of it is emptied or left short.
    if (at >= this.words.length) this.words = new Uint32Array(this.exports.memory.buffer);
    return this.words[at]!;
  }
}

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** To and from shared memory `set` and `copy` go a word at a time, but `fill` is a plain copy. */
export function copyBytes(source: Uint8Array, target: Uint8Array, at = 0): void {
  if (source.length > 0) Buffer.from(target.buffer, target.byteOffset + at, source.length).fill(source);
}
