// An input's path may be an address on a server: a table in a database, or a place that Hadoop can reach.
import { message } from '../../messages';
import { isInDatabase, parseTable } from './databaseAddress';
import { isSqliteName } from './formats';
import { inputsOf, type Input } from '../description';
import type { Both } from '../sides';
import { JoinError } from '../problem';

/** A scheme has two letters or more, unlike a Windows drive. */
export const isAddress = (path: string): boolean => /^[a-z][a-z\d+.:-]+:\/\//i.test(path);
/** Hadoop has connectors for some of these, but whoever names one does not mean a cluster. */
const NOT_HADOOP = /^(https?|s?ftp|file|mysql|mariadb|postgres(ql)?|sqlite|sqlserver|mssql|oracle|mongodb)[+:]/i;
/** In HDFS, or in another of Hadoop's file systems, such as viewfs: or s3a:. Only the user's client knows which there are. */
export const isInHdfs = (path: string): boolean => /^[a-z][a-z\d+.-]+:\/\//i.test(path) && !NOT_HADOOP.test(path);

export const namesServer = (inputs: Both<Input>): boolean => inputsOf(inputs).some(({ path }) => isAddress(path));
/** Its newest rows may be in a log beside it, which is not watched. */
export const namesSqlite = (inputs: Both<Input>): boolean => inputsOf(inputs).some(({ path }) => isSqliteName(path));
/** Such a join runs on Hadoop alone. */
export const readsHdfs = (inputs: Both<Input>): boolean => inputsOf(inputs).some(({ path }) => isInHdfs(path));

// No refusal quotes the address, since it may hold a password.
const refusal = (id: 'unknownScheme' | 'badHdfsAddress'): JoinError => new JoinError(message(id), { usage: true });

/** Azure's `container@account` may stand before the path, but no `key:secret@`. */
const HADOOP_PATH = /^[^:]+:\/\/([\w$-]+@)?(\[[^\]/]*\]|[^/@:]*)(:\d*)?\/+[^/]/;

export function checkHdfsPath(path: string): void {
  if (!isInHdfs(path) || !HADOOP_PATH.test(path)) throw refusal('badHdfsAddress');
}

/** Refuses an address that cannot be used, before anything shows or stores it. */
export function checkPath(path: string): void {
  if (isInDatabase(path)) parseTable(path);
  else if (isInHdfs(path)) checkHdfsPath(path);
  else if (isAddress(path)) throw refusal('unknownScheme');
}

/** A file's, folder's or table's own name. */
export function inputName(path: string): string {
  return isInDatabase(path) ? parseTable(path).table : ownName(path);
}

/** What the user calls an input: a table of a SQLite file goes by its own name. */
export const shownName = ({ path, table }: Input): string =>
  table !== undefined && isSqliteName(path) ? table : inputName(path);

/** A glob's name starts at its folder, since `*.csv` says little. */
function ownName(path: string): string {
  const names = path.split(/[\\/]/).filter(Boolean);
  const wild = isAddress(path) ? -1 : names.findIndex((name) => name !== '?' && /[*?]/.test(name));
  return names.slice(wild < 0 ? -1 : Math.max(0, wild - 1)).join('/') || path;
}

/** The folder that an input's parts are named from, given the input's name. */
export const folderName = (name: string): string => name.replace(/(^|\/)[^/]*[*?].*/s, '');
