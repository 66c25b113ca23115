import { close, openSync, readSync, unlinkSync } from 'node:fs';
import { promisify } from 'node:util';
import { cancelled, JoinError } from '../../join/problem';
import { message } from '../../messages';
import { errorCode } from '../../tables/storage/fileErrors';
import { temporaryPath } from '../../tables/storage/temporary';
import { writeSome } from '../../tables/storage/writeSome';

/** What the threads of a run have in common. */
export interface SpillState {
  tempDir: string;
  /** Those that are spread over, and last the one that is appended to. */
  descriptors: Int32Array;
  /** How much has been handed out of each of the former, and of the latter. */
  sizes: BigInt64Array;
}

interface Spilled {
  address: number;
  length: number;
}

type Transfer = (file: number, bytes: Uint8Array, offset: number, length: number, position: number) => number;

const [SPREAD, APPENDED] = [0, 1];
const UNOPENED = 0;
/** A closed file's number goes to the next one opened, so it must not be kept. */
const FREED = -1;
/** An address from here on is in the last file. One below it is the same offset in each of the others. */
const FIRST_APPENDED = 2 ** 50;

/** The files that take what memory cannot. Each but the last has a stretch of the key order, so it can go once that is reduced. */
export class SpillFiles {
  private closed = false;
  private freeing = Promise.resolve();

  constructor(private readonly state: SpillState) {}

  static create(count: number, tempDir: string): SpillFiles {
    return new SpillFiles({
      tempDir,
      descriptors: new Int32Array(new SharedArrayBuffer(4 * (count + 1))),
      sizes: new BigInt64Array(new SharedArrayBuffer(8 * 2)),
    });
  }

  get bytes(): number {
    const { sizes } = this.state;
    return Number(sizes[SPREAD]) * this.spreadFiles + Number(sizes[APPENDED]);
  }

  private get spreadFiles(): number {
    return this.state.descriptors.length - 1;
  }

  /** For other threads, which cannot open the files for themselves. */
  share(): SpillState {
    for (const file of this.state.descriptors.keys()) this.onFile(file, () => undefined);
    return this.state;
  }

  /** Returns the address of the bytes. */
  append(bytes: Uint8Array): number {
    return this.write(FIRST_APPENDED + this.claim(APPENDED, bytes.length), bytes);
  }

  /** The same, with an equal share of them in each file. */
  spread(bytes: Uint8Array): number {
    return this.write(this.claim(SPREAD, Math.ceil(bytes.length / this.spreadFiles)), bytes);
  }

  read(spilled: Spilled, target: Uint8Array, offset: number): void {
    this.transfer(spilled, offset, target, readSync);
  }

  fileAt({ address, length }: Spilled, offset: number): number {
    return address >= FIRST_APPENDED ? this.spreadFiles : Math.floor(offset / Math.ceil(length / this.spreadFiles));
  }

  /** The last file stays, since it also has what is needed after the result, such as the rejects. */
  freeBefore(file: number): void {
    this.freeFirst(Math.min(file, this.spreadFiles));
  }

  /** No other thread may still be using the files. */
  close(): Promise<void> {
    this.closed = true;
    this.freeFirst(this.state.descriptors.length);
    return this.freeing;
  }

  /** Closing may wait for the disk, so it goes on in the background, one file at a time. */
  private freeFirst(count: number): void {
    const { descriptors } = this.state;
    for (const [file, descriptor] of descriptors.slice(0, count).entries()) {
      descriptors[file] = FREED;
      if (descriptor === UNOPENED || descriptor === FREED) continue;
      // Nothing in the file is wanted any more, so a fault in closing it loses nothing.
      this.freeing = this.freeing.then(() => promisify(close)(descriptor)).catch(() => undefined);
    }
  }

  private claim(kind: number, bytes: number): number {
    return Number(Atomics.add(this.state.sizes, kind, BigInt(bytes)));
  }

  private write(address: number, bytes: Uint8Array): number {
    this.transfer({ address, length: bytes.length }, 0, bytes, writeSome);
    return address;
  }

  private transfer(spilled: Spilled, offset: number, bytes: Uint8Array, move: Transfer): void {
    const { address, length } = spilled;
    const share = address >= FIRST_APPENDED ? length : Math.ceil(length / this.spreadFiles);
    for (let done = 0; done < bytes.length;) {
      const within = (offset + done) % share;
      const count = Math.min(bytes.length - done, share - within);
      this.onFile(this.fileAt(spilled, offset + done), (descriptor) => {
        const moved = move(descriptor, bytes, done, count, (address % FIRST_APPENDED) + within);
        if (moved === 0) throw Object.assign(new Error(), { code: 'EIO' });
        done += moved;
      });
    }
  }

  private onFile(file: number, action: (descriptor: number) => void): void {
    if (this.closed) throw cancelled();
    const { descriptors, tempDir } = this.state;
    if (descriptors[file] === FREED) throw new Error(`Spill file ${file} was freed too soon.`);
    try {
      action((descriptors[file] ||= openNameless(tempDir)));
    } catch (error) {
      const code = errorCode(error);
      throw code ? new JoinError(message('cannotSpill', { folder: tempDir, code })) : error;
    }
  }
}

/** With its name gone, nobody else can open it, and the system frees it however the process ends. */
function openNameless(folder: string): number {
  const path = temporaryPath(folder);
  const descriptor = openSync(path, 'wx+', 0o600);
  try {
    unlinkSync(path);
  } catch {
    // Some network drives keep the name of an open file. A later run sweeps it.
  }
  return descriptor;
}
