import { closeSync, fstatSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { MIB } from '../../../join/limits';
import { JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import { errorCode } from '../../storage/fileErrors';
import { temporaryPath } from '../../storage/temporary';

/** A file that is read synchronously, as SQLite asks for its pages. */
export class OpenFile {
  private constructor(private readonly descriptor: number) {}

  static open(path: string): OpenFile {
    return new OpenFile(openSync(path, 'r'));
  }

  static ifPresent(path: string): OpenFile | undefined {
    try {
      return OpenFile.open(path);
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return undefined;
      throw error;
    }
  }

  get stats() {
    return fstatSync(this.descriptor);
  }

  /** Says whether the file had enough to fill the target. */
  read(target: Uint8Array, offset: number): boolean {
    return readSync(this.descriptor, target, 0, target.length, offset) === target.length;
  }

  /** As many as there are. */
  firstBytes(count: number): Buffer {
    const bytes = Buffer.alloc(count);
    return bytes.subarray(0, readSync(this.descriptor, bytes, 0, count, 0));
  }

  /** It has no name, so it is gone when it is closed, or when this process ends in any way. */
  copy(folder = tmpdir()): OpenFile {
    const path = temporaryPath(folder);
    let copy: OpenFile | undefined;
    try {
      copy = new OpenFile(openSync(path, 'wx+', 0o600));
      unlinkSync(path);
      const chunk = Buffer.allocUnsafe(MIB);
      for (let at = 0, end = this.stats.size; at < end; at += MIB)
        writeFileSync(copy.descriptor, chunk.subarray(0, readSync(this.descriptor, chunk, 0, MIB, at)));
      return copy;
    } catch (error) {
      copy?.close();
      throw new JoinError(message('cannotSpill', { folder, code: errorCode(error) ?? '' }));
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
