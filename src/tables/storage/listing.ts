// Which files a folder or a glob stands for.
import { readdirSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { hasInputExtension } from '../../join/inputs/formats';
import type { Cell } from '../../join/keys/keys';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import { explainFileError } from './fileErrors';
import { globOf, matchesOf, wouldMatch, type Glob } from './globs';

/** Marks a folder that `cogroup import` wrote. */
export const SCHEMA_FILE = '_schema.json';

/** What a folder of part files holds, with Hadoop's checksums. */
export const PART_FILE = /^\.?(part-[mr]-\d+|_SUCCESS)(\.crc)?$/;

/** Hadoop's `_SUCCESS` and `.part-0.crc`, and what Windows, Office and macOS leave in folders. JoinInputFormat.java has the same. */
const NOT_DATA =
  /^([_.]|~\$)|^(desktop\.ini|(eh)?thumbs\.db|icon\r|\$recycle\.bin|system volume information)$|:zone\.identifier$/i;
const PARTITION = /^([^=]+)=(.*)$/s;
const HIVE_NULL = '__HIVE_DEFAULT_PARTITION__';

export const isPartName = (name: string): boolean => !NOT_DATA.test(name);

export interface ListedFile {
  /** Its path below the folder, with `/` between folders. */
  part: string;
  path: string;
  /** It may be a link, and so be known by a name outside the folder. */
  mayBeLink: boolean;
}

/** Unlike `path.join`, it leaves a `..` for the system to follow, which may be out of a linked folder. */
export const inFolder = (folder: string, name: string): string =>
  folder + (folder.endsWith(path.sep) ? '' : path.sep) + name.replaceAll('/', path.sep);

/** The columns that the folders above a part stand for. */
export function partitionsOf(part: string): Map<string, Cell> {
  const pairs = part
    .split('/')
    .slice(0, -1)
    .map((folder) => PARTITION.exec(folder));
  return new Map(
    pairs
      .filter((pair) => pair !== null)
      .map(([, name, value]) => [unescape(name!), value === HIVE_NULL ? null : unescape(value!)]),
  );
}

function isFolder(file: string): boolean {
  try {
    return statSync(file).isDirectory();
  } catch {
    return false;
  }
}

/** A folder's or a glob's files in name order, any schema included. Nothing for one file. `name` is for messages. */
export async function listFiles(input: string, name = input): Promise<ListedFile[] | undefined> {
  const glob = globOf(input);
  if (glob) return matchedFiles(glob, input, name);
  if (!isFolder(input)) return undefined;
  const files = filesIn(input, '', name);
  const parts = files.filter(({ part }) => part !== SCHEMA_FILE);
  const levels = ({ part }: ListedFile): string => (part.includes('/') ? [...partitionsOf(part).keys()].join('/') : '');
  const deepest = parts.find(({ part }) => part.includes('/'));
  if (deepest && parts.some((file) => levels(file) !== levels(deepest)))
    throw nestedFolder(name, deepest.part.split('/')[0]!);
  return files;
}

const nestedFolder = (file: string, part: string): JoinError => new JoinError(message('nestedFolder', { file, part }));

/** `below` is empty, or the path of a partition with a `/` after it. */
function filesIn(top: string, below: string, name: string): ListedFile[] {
  const folder = below ? inFolder(top, below) : top;
  let entries;
  try {
    entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    throw explainFileError(error, 'cannotRead', folder);
  }
  return entries.flatMap((entry) => {
    const part = below + entry.name;
    // A column's name may start with `_`, as a marker's does.
    const isPartition = PARTITION.test(entry.name) && !entry.name.startsWith('.');
    if (!isPartName(entry.name) && part !== SCHEMA_FILE && !isPartition) return [];
    const file = { part, path: inFolder(top, part), mayBeLink: entry.isSymbolicLink() };
    if (!(entry.isDirectory() || (file.mayBeLink && isFolder(file.path))))
      return isPartName(entry.name) || part === SCHEMA_FILE ? [file] : [];
    if (part === SCHEMA_FILE) return [];
    // A link that leads back up would repeat its name.
    if (!isPartition || below.split('/').includes(entry.name)) throw nestedFolder(name, part);
    return filesIn(top, `${part}/`, name);
  });
}

/** A glob passes over markers and the folders that jobs work in, but `*.csv` does mean `_old.csv` too. */
function isMeant(part: string, pattern: string): boolean {
  const names = part.replace(/\/$/, '').split('/');
  const isData = (name: string): boolean =>
    name.startsWith('_') && name !== SCHEMA_FILE && (hasInputExtension(name) || PARTITION.test(name));
  return names.every((name) => isPartName(name) || isData(name) || pattern.split('/').includes(name));
}

async function matchedFiles(glob: Glob, input: string, name: string): Promise<ListedFile[]> {
  const matches = (await matchesOf(glob)).filter((part) => isMeant(part, glob.pattern)).sort();
  const files = matches.flatMap((part) => {
    if (!part.endsWith('/')) return [{ part, path: inFolder(glob.folder, part), mayBeLink: true }];
    // Under `**`, the files of a folder are matched themselves.
    return PARTITION.test(path.posix.basename(part)) && !glob.pattern.includes('**')
      ? filesIn(glob.folder, part, name)
      : [];
  });
  if (files.length === 0) throw new JoinError(message('globMatchesNothing', { glob: input }));
  return files;
}

/** Whether a file at this path would be read with the input, once it is there. */
export async function wouldBeListed(input: string, file: string): Promise<boolean> {
  const glob = globOf(input);
  const folder = glob?.folder ?? input;
  if (!isFolder(folder)) return false;
  const below = [folder, realpathSync.native(folder)]
    .map((top) => path.relative(top, file))
    .find((way) => way !== '' && way.split(path.sep)[0] !== '..' && !path.isAbsolute(way));
  if (below === undefined) return false;
  const names = below.split(path.sep);
  const partitions = names.slice(0, -1).filter((name) => PARTITION.test(name));
  if (!glob) return below === SCHEMA_FILE || (isPartName(names.at(-1)!) && partitions.length === names.length - 1);
  return isMeant(names.join('/'), glob.pattern) && wouldMatch(glob, names);
}
