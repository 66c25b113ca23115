import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { fileSource, firstBytes, type ByteSource } from './byteSource';
import { explainFileError } from './fileErrors';
import { gunzipped } from './gzip';

/** Hadoop's rule: `_SUCCESS` and `.part-0.crc` are not data. */
export const isPartName = (name: string): boolean => !/^[_.]/.test(name);

export async function partPaths(folder: string): Promise<string[]> {
  const names = await readdir(folder);
  return names
    .filter(isPartName)
    .sort()
    .map((name) => path.join(folder, name));
}

/** The size of a file or of a folder's parts. What cannot be read counts as empty, and is reported when it is opened. */
export async function storedBytes(input: string): Promise<number> {
  const files = await partPaths(input).catch(() => [input]);
  const found = await Promise.all(files.map((file) => stat(file).catch(() => undefined)));
  return found.reduce((sum, file) => sum + (file?.size ?? 0), 0);
}

/** An input's file, or each file of its folder, unpacked. Empty files are left out. */
export async function inputFiles(name: string, input: string, signal?: AbortSignal): Promise<ByteSource[]> {
  const files: ByteSource[] = [];
  try {
    const isFolder = (await stat(input)).isDirectory();
    for (const file of isFolder ? await partPaths(input) : [input]) {
      const part = isFolder ? path.basename(file) : undefined;
      if (part && (await stat(file)).isDirectory()) throw new JoinError(message('nestedFolder', { file: name, part }));
      const packed = { ...(await fileSource(part ? path.join(name, part) : name, file, signal)), part };
      const source = (await isGzip(packed)) ? gunzipped(packed) : packed;
      if ((await firstBytes(source, 1)).length > 0) files.push(source);
    }
  } catch (error) {
    throw explainFileError(error, 'cannotRead', input);
  }
  return files;
}

const isGzip = async (file: ByteSource): Promise<boolean> => (await firstBytes(file, 2)).toString('hex') === '1f8b';
