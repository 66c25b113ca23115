import { statSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { folderName } from '../../join/inputs/address';
import { MIB } from '../../join/limits';
import { cancelled, JoinError } from '../../join/problem';
import { message } from '../../messages';
import type { Source } from '../table';
import { firstBytes, SMALL_BYTES, type ByteSource } from './byteSource';
import { heldFile, largeFile, smallFile, type FoundFile } from './diskFiles';
import { explainFileError } from './fileErrors';
import { gunzipped, gunzippedIfSmall } from './gzip';
import { listFiles, SCHEMA_FILE } from './listing';

export { isPartName, SCHEMA_FILE } from './listing';

/** How much of one input's small files is kept in memory. */
const HELD_BYTES = 8 * MIB;
/** Parts are opened synchronously, which is many times faster. Between so many, a cancellation can be heard. */
const PARTS_AT_A_TIME = 500;

/** What lies at an input's path: one file, or the parts of a folder or a glob in name order. */
export interface Stored {
  files: ByteSource[];
  schema?: ByteSource;
}

/** The size of an input's files. What cannot be read counts as empty, and is reported when it is opened. */
export async function storedBytes(input: string): Promise<number> {
  try {
    const files = (await listFiles(input)) ?? [{ path: input }];
    return files.reduce((sum, file) => sum + statSync(file.path).size, 0);
  } catch {
    return 0;
  }
}

function find(name: string, file: string): FoundFile {
  try {
    return { name, path: file, opened: statSync(file) };
  } catch (error) {
    throw explainFileError(error, 'cannotRead', file);
  }
}

export async function storedOnDisk(name: string, input: string, signal?: AbortSignal): Promise<Stored> {
  let room = HELD_BYTES;
  function sourceOf(file: FoundFile): ByteSource {
    const { size } = file.opened;
    if (!file.opened.isFile()) throw new JoinError(message('notAFile', { file: file.path }));
    if (size > SMALL_BYTES) return largeFile(file, signal);
    return (room -= size) >= 0 ? heldFile(file) : smallFile(file);
  }

  const listed = await listFiles(input, name);
  if (!listed) return { files: [sourceOf(find(name, input))] };
  const stored: Stored = { files: [] };
  for (const { part, path: at } of listed) {
    const file = find(path.join(folderName(name), part), at);
    if (part === SCHEMA_FILE) stored.schema = file.opened.isFile() ? sourceOf(file) : undefined;
    else if (stored.files.push({ ...sourceOf(file), part }) % PARTS_AT_A_TIME === 0) await setImmediate();
    if (signal?.aborted) throw cancelled();
  }
  return stored;
}

const PACKINGS = { gzip: /^1f8b/, zstd: /^(28b52ffd|5.2a4d18)/, zip: /^504b(0304|0506)/ };

/** Files as they are read. Empty ones are left out, and any after the first that `isEnough`. */
export async function unpacked(
  stored: ByteSource[],
  isEnough?: (files: ByteSource[]) => boolean,
  asked?: Pick<Source, 'side' | 'input'>,
): Promise<ByteSource[]> {
  const files: ByteSource[] = [];
  let room = HELD_BYTES;
  for (let source of stored) {
    const start = (await firstBytes(source, 4)).toString('hex', 0, 4);
    if (PACKINGS.gzip.test(start)) {
      source = (room > 0 && (await gunzippedIfSmall(source))) || gunzipped(source);
      room -= source.held?.length ?? 0;
    } else if (PACKINGS.zstd.test(start)) source = (await import('./zstd')).unzstd(source);
    else if (PACKINGS.zip.test(start)) source = await (await import('./zip')).unzipped(source, asked);
    if (source.packing ? (await firstBytes(source, 1)).length > 0 : source.size > 0) files.push(source);
    if (isEnough?.(files)) break;
  }
  return files;
}
