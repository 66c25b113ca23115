import path from 'node:path';
import { both, opposite, type Both, type Input, type Job, type Side } from '../join/description';
import { claimedFormat, type TableFormat } from '../join/formats';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { firstBytes, textSource, type ByteSource } from './byteSource';
import { openDelimited } from './delimited/delimitedTable';
import { inputFiles, storedBytes } from './inputFiles';
import { openJson } from './json/jsonTable';
import type { Draft, Source, Table } from './table';

/** The text of open editors that differs from the disk, by path. */
export type UnsavedTexts = Record<string, string>;

/** Libraries are imported late, so that a join which needs none does not pay for them. */
const READERS: Record<TableFormat, (source: Source) => Promise<Draft>> = {
  delimited: openDelimited,
  json: openJson,
  xlsx: async (source) => (await import('./xlsx/xlsxTable')).openXlsx(source),
  parquet: async (source) => (await import('./parquet/parquetTable')).openParquet(source),
};

/** Opens both inputs together, because each is evidence for whether the other has a header. */
export async function openTables(job: Job, unsaved: UnsavedTexts = {}, signal?: AbortSignal): Promise<Both<Table>> {
  const names = displayNames(both((side) => job[side].path));
  const open = async (side: Side): Promise<Draft> => {
    const input = job[side];
    const name = names[side];
    const files = Object.hasOwn(unsaved, input.path)
      ? [textSource(name, unsaved[input.path]!)]
      : await inputFiles(name, input.path, signal);
    const source = { side, name, files, input, keyRefs: job.on.map((part) => part[side]) };
    return READERS[await commonFormat(source)](source);
  };
  const drafts = { left: await open('left'), right: await open('right') };
  const isSelfJoin = path.resolve(job.left.path) === path.resolve(job.right.path) && job.left.sheet === job.right.sheet;
  return both((side) => {
    const table = drafts[side].finish(() => (isSelfJoin ? [] : drafts[opposite(side)].rows));
    return Object.assign(table, { isSameAsOther: isSelfJoin });
  });
}

/** About how large both inputs are, without opening them. */
export async function inputBytes(job: Job, unsaved: UnsavedTexts = {}): Promise<number> {
  const sizeOf = async ({ path }: Input) => (Object.hasOwn(unsaved, path) ? unsaved[path]!.length : storedBytes(path));
  return (await sizeOf(job.left)) + (await sizeOf(job.right));
}

async function commonFormat({ name, files, input }: Source): Promise<TableFormat> {
  const formats = new Set<TableFormat>();
  for (const file of files) formats.add(await formatOf(file, input));
  const [format, other] = formats;
  if (!format) throw new JoinError(message('emptyFile', { file: name }));
  if (other || (format === 'xlsx' && files.length > 1)) throw new JoinError(message('mixedFolder', { file: name }));
  return format;
}

// Hive's and Spark's part files often have no extension, so the first bytes speak where the name does not.
/* eslint-disable no-control-regex */
const SIGNATURES: [RegExp, TableFormat | 'foreign'][] = [
  [/^\xd0\xcf\x11\xe0|^%PDF-|^SEQ\x06|^Obj\x01|^SQLite format 3/, 'foreign'],
  [/^PK\x03\x04/, 'xlsx'],
  [/^PAR1\x15/, 'parquet'],
  [/^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"]*"\s*:/, 'json'],
];
/* eslint-enable no-control-regex */

async function formatOf(file: ByteSource, { delimiter }: Input): Promise<TableFormat> {
  const start = (await firstBytes(file, 256)).toString('latin1');
  const claimed = claimedFormat(file.name);
  const seen = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
  if (claimed === 'foreign' || seen === 'foreign')
    throw new JoinError(message('unreadableFormat', { file: file.name }));
  // The first cell of a delimited file may happen to hold JSON.
  if (!claimed && seen === 'json' && (delimiter !== undefined || /\.[ct]sv(\.gz)?$/i.test(file.name)))
    return 'delimited';
  return claimed ?? seen ?? 'delimited';
}

/** File names, with their folders where the names alone would be the same. */
function displayNames(paths: Both<string>): Both<string> {
  const names = both((side) => path.basename(paths[side]));
  if (names.left !== names.right || paths.left === paths.right) return names;
  return both((side) => path.join(path.basename(path.dirname(paths[side])), names[side]));
}
