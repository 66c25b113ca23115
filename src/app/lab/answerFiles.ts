import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import type { ByteSource } from '../../tables/storage/byteSource';
import { decoderFor } from '../../tables/storage/decoder';
import { isPartName, storedOnDisk, unpacked } from '../../tables/storage/inputFiles';

const MODULE = /\.[cm]?js$/i;
/** As Hadoop, Spark and Hive name them. */
const PART = /^(part-(?!.*js$)|\d{6}_\d+|_SUCCESS$)/;
const OUTPUT = /^[^.]+$|\.(csv|tsv|tab|psv|txt|dat|out|gz)$/i;
const CHUNK_BYTES = 64 * 1024;

export const isModule = (file: string): boolean => MODULE.test(file);

/** What cannot be listed is left for whoever opens it to report. */
function entriesOf(folder: string): string[] | undefined {
  try {
    return statSync(folder).isDirectory() ? readdirSync(folder).sort() : undefined;
  } catch {
    return undefined;
  }
}

/** The answers that some arguments name. A folder is one answer if it holds part files, and is otherwise searched. */
export async function findAnswers(names: string[]): Promise<{ answers: string[]; passedOver: string[] }> {
  const passedOver: string[] = [];
  /** A class, a student, and a project with its output. It also ends any circle of links. */
  const search = (name: string, depth = 4): string[] => {
    const entries = entriesOf(name);
    if (!entries || entries.some((entry) => PART.test(entry))) return [name];
    const found = entries
      .filter((entry) => isPartName(entry) && entry !== 'node_modules')
      .flatMap((entry) => {
        const file = path.join(name, entry);
        const isFolder = entriesOf(file) !== undefined;
        if (isFolder ? depth > 0 : isModule(entry) || OUTPUT.test(entry)) return search(file, depth - 1);
        passedOver.push(file);
        return [];
      });
    // A student who handed in nothing to mark still needs a line.
    return found.length > 0 || depth < 3 ? found : [name];
  };
  const expanded = await Promise.all(names.map(expand));
  return { answers: [...new Set(expanded.flat().flatMap((name) => search(name)))], passedOver };
}

/** Windows' shells leave patterns to the program. */
async function expand(name: string): Promise<string[]> {
  if (existsSync(name) || !/[*?]/.test(name)) return [name];
  const { glob } = await import('tinyglobby');
  const options = { onlyFiles: false, expandDirectories: false, absolute: path.isAbsolute(name) };
  const found = await glob(name.split(path.sep).join('/'), options);
  return found.length > 0 ? found.sort() : [name];
}

/** The bytes of an answer's file, or of each of its parts. */
export async function readAnswer(file: string, mostBytes: number): Promise<Buffer[]> {
  if (entriesOf(file)?.some((entry) => PART.test(entry)) === false) throw new JoinError(message('answerAbsent'));
  let room = mostBytes;
  const read = async (source: ByteSource): Promise<Buffer> => {
    const chunks: Buffer[] = [];
    for await (const chunk of source.chunks(CHUNK_BYTES)) {
      if ((room -= chunk.length) < 0) throw new JoinError(message('answerTooLong'));
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  };
  const { files } = await storedOnDisk(path.basename(file), file);
  const parts: Buffer[] = [];
  for (const source of await unpacked(files.filter(({ part }) => !part || PART.test(part))))
    parts.push(await read(source));
  return parts;
}

/** What a program writes on Windows, when it is not told to write UTF-8. */
const SYSTEM_ENCODINGS = ['gb18030', 'big5', 'windows-1252'];

/** The texts that these bytes may be, the likeliest first. */
export async function textsOf(bytes: Buffer): Promise<string[]> {
  const marked = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  const decoded = async (encoding: string): Promise<string> => {
    const decode = await decoderFor(encoding, false);
    return decode(bytes) + decode();
  };
  if (marked || isUtf8(bytes)) return [await decoded(marked ?? 'utf-8')];
  return Promise.all(SYSTEM_ENCODINGS.map(decoded));
}
