import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { LIMITS, MIB } from '../join/limits';
import { cancelled, JoinError } from '../join/problem';
import { message } from '../messages';
import { explainFileError } from './fileErrors';

/** Bytes that can be read from the start more than once. */
export interface ByteSource {
  name: string;
  size: number;
  /** Its name within the folder that is the input. */
  part?: string;
  gzip?: boolean;
  /** Set when the encoding is beyond doubt, whatever the user stated for the file on disk. */
  encoding?: string;
  chunks(chunkBytes: number): AsyncIterable<Buffer> | Iterable<Buffer>;
}

export const tooLarge = (file: string): JoinError =>
  new JoinError(message('inputTooLarge', { file, mebibytes: LIMITS.inputBytes / MIB }));

export const totalSize = (files: ByteSource[]): number => files.reduce((sum, { size }) => sum + size, 0);

export async function firstBytes(source: ByteSource, count: number): Promise<Buffer> {
  for await (const chunk of source.chunks(count)) return chunk;
  return Buffer.alloc(0);
}

/** For the formats whose index is at the end of the file. */
export async function allBytes(source: ByteSource): Promise<Buffer<ArrayBuffer>> {
  const bytes = Buffer.alloc(source.size);
  let at = 0;
  for await (const chunk of source.chunks(MIB)) at += chunk.copy(bytes, Math.min(at, bytes.length));
  return bytes;
}

/** An editor's unsaved text. */
export function textSource(name: string, text: string): ByteSource {
  const bytes = Buffer.from(text);
  return {
    name,
    size: bytes.length,
    encoding: 'utf-8',
    *chunks(chunkBytes) {
      for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
    },
  };
}

export async function fileSource(name: string, path: string, signal?: AbortSignal): Promise<ByteSource> {
  const opened = await stat(path).catch((error: unknown) => {
    throw explainFileError(error, 'cannotRead', path);
  });
  if (!opened.isFile()) throw new JoinError(message('notAFile', { file: path }));
  if (opened.size > LIMITS.inputBytes) throw tooLarge(name);
  return {
    name,
    size: opened.size,
    async *chunks(chunkBytes) {
      try {
        yield* createReadStream(path, { highWaterMark: Math.min(chunkBytes, opened.size + 1), signal });
        const now = await stat(path);
        if (now.size !== opened.size || now.mtimeMs !== opened.mtimeMs) {
          throw new JoinError(message('inputChanged', { file: name }));
        }
      } catch (error) {
        throw signal?.aborted ? cancelled() : explainFileError(error, 'cannotRead', path);
      }
    },
  };
}
