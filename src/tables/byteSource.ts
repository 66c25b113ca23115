import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { LIMITS, MIB } from '../join/limits';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { explainFileError } from './fileErrors';

/** Bytes that can be read from the start more than once. */
export interface ByteSource {
  name: string;
  size: number;
  /** Set when the encoding is beyond doubt, whatever the user stated for the file on disk. */
  encoding?: string;
  chunks(chunkBytes: number): AsyncIterable<Buffer> | Iterable<Buffer>;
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

export async function fileSource(name: string, path: string): Promise<ByteSource> {
  const opened = await stat(path).catch((error: unknown) => {
    throw explainFileError(error, 'cannotRead', path);
  });
  if (!opened.isFile()) throw new JoinError(message('notAFile', { file: path }));
  if (opened.size > LIMITS.inputBytes) {
    throw new JoinError(message('inputTooLarge', { file: name, mebibytes: LIMITS.inputBytes / MIB }));
  }
  return {
    name,
    size: opened.size,
    async *chunks(chunkBytes) {
      try {
        yield* createReadStream(path, { highWaterMark: Math.min(chunkBytes, opened.size + 1) });
        const now = await stat(path);
        if (now.size !== opened.size || now.mtimeMs !== opened.mtimeMs) {
          throw new JoinError(message('inputChanged', { file: name }));
        }
      } catch (error) {
        throw explainFileError(error, 'cannotRead', path);
      }
    },
  };
}
