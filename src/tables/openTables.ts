import path from 'node:path';
import { checkPath, inputName, isInHdfs, isInMysql, parseMysqlTable } from '../join/address';
import {
  both,
  opposite,
  SIDES,
  type Both,
  type Input,
  type Job,
  type Side,
  type UnsavedTexts,
} from '../join/description';
import { claimedFormat, type FileFormat } from '../join/formats';
import { MIB } from '../join/limits';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import type { Servers } from '../servers';
import { firstBytes, textSource, totalSize, type ByteSource } from './byteSource';
import { openDelimited } from './delimited/delimitedTable';
import { storedBytes, storedOnDisk, unpacked, type Stored } from './inputFiles';
import { openJson } from './json/jsonTable';
import type { Draft, Source, Table } from './table';

export interface Access {
  signal?: AbortSignal;
  /** Needed for an input that is an address. */
  servers?: Servers;
}

/** Libraries are imported late, so that a join which needs none does not pay for them. */
const READERS: Record<FileFormat, (source: Source) => Promise<Draft>> = {
  delimited: openDelimited,
  json: openJson,
  xlsx: async (source) => (await import('./xlsx/xlsxTable')).openXlsx(source),
  parquet: async (source) => (await import('./parquet/parquetTable')).openParquet(source),
};

/** How many parts of a folder in HDFS are looked at here, at most. */
const HDFS_SAMPLE = { parts: 20, bytes: 4 * MIB };

/** Opens both inputs together, because each is evidence for whether the other has a header. */
export async function openTables(job: Job, unsaved: UnsavedTexts = {}, access: Access = {}): Promise<Both<Table>> {
  for (const side of SIDES) checkPath(job[side].path);
  const names = displayNames(both((side) => job[side].path));
  const open = (side: Side): Promise<Draft> =>
    openDraft(
      { side, name: names[side], input: job[side], keyRefs: job.on.map((part) => part[side]) },
      unsaved,
      access,
    );
  const drafts = { left: await open('left'), right: await open('right') };
  const isSelfJoin = path.resolve(job.left.path) === path.resolve(job.right.path) && job.left.sheet === job.right.sheet;
  return both((side) => ({
    ...drafts[side].finish(isSelfJoin ? [] : drafts[opposite(side)].rows),
    isSameAsOther: isSelfJoin,
  }));
}

/** About how large both inputs are, without opening them. */
export async function inputBytes(job: Job, unsaved: UnsavedTexts = {}, servers?: Servers): Promise<number> {
  const sizeOf = async ({ path }: Input): Promise<number> => {
    if (isInMysql(path)) return servers!.tableBytes(path);
    return Object.hasOwn(unsaved, path) ? unsaved[path]!.length : storedBytes(path);
  };
  return (await sizeOf(job.left)) + (await sizeOf(job.right));
}

async function openDraft(request: Omit<Source, 'files'>, unsaved: UnsavedTexts, access: Access): Promise<Draft> {
  const { name, input } = request;
  if (isInMysql(input.path)) return access.servers!.openTable(input.path, name);
  if (isInHdfs(input.path)) return openInHdfs(request, await access.servers!.storedInHdfs(input.path, name));
  if (Object.hasOwn(unsaved, input.path))
    return openFiles({ ...request, files: [textSource(name, unsaved[input.path]!)] });
  const { files, schema } = await storedOnDisk(name, input.path, access.signal);
  return openFiles({ ...request, files: await unpacked(files) }, schema);
}

async function openFiles(source: Source, schemaFile?: ByteSource): Promise<Draft> {
  const schema = schemaFile && (await (await import('./imported/schema')).readSchema(schemaFile));
  if (schema) return (await import('./imported/importedTable')).openImported(source, schema);
  return READERS[await commonFormat(source)](source);
}

/** Delimited text is joined where it lies, so only its start is read here. Other formats pass through whole. */
async function openInHdfs(request: Omit<Source, 'files'>, { files, schema }: Stored): Promise<Draft> {
  const first = await unpacked(
    files,
    (some) => some.length === HDFS_SAMPLE.parts || totalSize(some) >= HDFS_SAMPLE.bytes,
  );
  if (first[0] && (await formatOf(first[0], request.input)) !== 'delimited') {
    return openFiles({ ...request, files: await unpacked(files) }, schema);
  }
  const draft = await openFiles({ ...request, files: first }, schema);
  return {
    rows: draft.rows,
    finish(otherRows) {
      const { info, ...table } = draft.finish(otherRows);
      const form = { ...info.form, parts: info.form.parts && files.length };
      const cuts = (): never => {
        throw new JoinError(message('needsHadoop', { file: info.name }));
      };
      const read: Table['read'] = (options) => ({ ...table.read(options), cuts });
      return { ...table, info: { ...info, form, bytes: totalSize(files), isInPlace: true }, read };
    },
  };
}

async function commonFormat({ name, files, input }: Source): Promise<FileFormat> {
  const formats = new Set<FileFormat>();
  for (const file of files) formats.add(await formatOf(file, input));
  const [format, other] = formats;
  if (!format) throw new JoinError(message('emptyFile', { file: name }));
  if (other || (format === 'xlsx' && files.length > 1)) throw new JoinError(message('mixedFolder', { file: name }));
  return format;
}

// Hive's and Spark's part files often have no extension, so the first bytes speak where the name does not.
/* eslint-disable no-control-regex */
const SIGNATURES: [RegExp, FileFormat | 'foreign'][] = [
  [/^\xd0\xcf\x11\xe0|^%PDF-|^SEQ\x06|^Obj\x01|^SQLite format 3/, 'foreign'],
  [/^PK\x03\x04/, 'xlsx'],
  [/^PAR1\x15/, 'parquet'],
  [/^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"]*"\s*:/, 'json'],
];
/* eslint-enable no-control-regex */

async function formatOf(file: ByteSource, { delimiter }: Input): Promise<FileFormat> {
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

/** Names, with their folders or databases where the names alone would be the same. */
function displayNames(paths: Both<string>): Both<string> {
  const names = both((side) => inputName(paths[side]));
  if (names.left !== names.right || paths.left === paths.right) return names;
  return both((side) => {
    if (isInMysql(paths[side])) return `${parseMysqlTable(paths[side]).database}.${names[side]}`;
    return path.join(path.basename(path.dirname(paths[side])), names[side]);
  });
}
