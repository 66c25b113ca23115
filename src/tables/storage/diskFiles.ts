import { statSync, type Stats } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { MIB } from '../../join/limits';
import { cancelled } from '../../join/problem';
import { copyOf, heldSource, type ByteSource, type ChunkOptions } from './byteSource';
import { explainFileError, inputChanged } from './fileErrors';
import { readStretch } from './stretch';

const isUnchanged = (now: Stats, opened: Stats): boolean => now.size === opened.size && now.mtimeMs === opened.mtimeMs;

/** A regular file, as it was when the input was opened. */
export interface FoundFile {
  name: string;
  path: string;
  opened: Stats;
}

function readSmall({ name, path, opened }: FoundFile, count = opened.size): Buffer<ArrayBuffer> {
  const bytes = Buffer.alloc(Math.min(count, opened.size));
  readStretch({ name, path, start: 0, end: bytes.length }, bytes);
  try {
    if (!isUnchanged(statSync(path), opened)) throw inputChanged(name);
  } catch (error) {
    throw explainFileError(error, 'cannotRead', path);
  }
  return bytes;
}

/** Detecting a file's form opens it several times, which for a small one takes longer than the join. */
export function heldFile(file: FoundFile): ByteSource {
  const bytes = readSmall(file);
  return { ...heldSource(file.name, bytes), slice: async (start, end) => copyOf(bytes.subarray(start, end)) };
}

/** A small file that there is no room to hold. */
export const smallFile = (file: FoundFile): ByteSource => ({
  name: file.name,
  size: file.opened.size,
  chunks: (chunkBytes, options) => heldFile(file).chunks(chunkBytes, options),
  slice: (start, end) => heldFile(file).slice!(start, end),
});

export function largeFile({ name, path, opened }: FoundFile, signal?: AbortSignal): ByteSource {
  /** A read that reaches `end` vouches that the file is still the one that was opened. */
  async function* read(start: number, end: number, chunkBytes: number, { reuse, onRead }: ChunkOptions = {}) {
    let file;
    try {
      file = await open(path);
      let buffer: Buffer | undefined;
      for (let at = start; at < end;) {
        if (signal?.aborted) throw cancelled();
        const wanted = Math.min(chunkBytes, end - at);
        if (!reuse || !buffer) buffer = Buffer.allocUnsafe(wanted);
        const { bytesRead } = await file.read(buffer, 0, wanted, at);
        if (bytesRead === 0) throw inputChanged(name);
        at += bytesRead;
        onRead?.(at);
        yield buffer.subarray(0, bytesRead);
      }
      if (!isUnchanged(await stat(path), opened)) throw inputChanged(name);
    } catch (error) {
      throw explainFileError(error, 'cannotRead', path);
    } finally {
      await file?.close();
    }
  }

  return {
    name,
    size: opened.size,
    onDisk: { path, checkUnchanged: async () => void readSmall({ name, path, opened }, 0) },
    peek: (count) => readSmall({ name, path, opened }, count),
    chunks: (chunkBytes, options) => read(0, opened.size, chunkBytes, options),
    async slice(start, end) {
      const bytes = Buffer.alloc(end - start);
      let at = 0;
      for await (const chunk of read(start, end, MIB, { reuse: true })) at += chunk.copy(bytes, at);
      return bytes;
    },
  };
}
