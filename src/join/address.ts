// An input's path may be an address on a server: mysql://user@host:port/db/table, or a place that Hadoop can reach.
import { message } from '../messages';
import { inputsOf, type Input } from './description';
import type { Both } from './sides';
import { JoinError } from './problem';

const MYSQL_PORT = 3306;
/** The `mysql` client's names. Unlike that client, `required` verifies the certificate and its host too. */
const TLS_MODES = new Map<string, MysqlServer['tls']>([
  ['disabled', 'disabled'],
  ['preferred', 'preferred'],
  ['required', 'required'],
  ['verify_ca', 'verify_ca'],
  ['verify_identity', 'required'],
]);

export interface MysqlServer {
  user: string;
  host: string;
  port: number;
  /** `verify_ca` takes a certificate for any host, if it is from `caFile`. */
  tls: 'disabled' | 'preferred' | 'verify_ca' | 'required';
  /** The certificate authority to trust, in place of the usual ones. */
  caFile?: string;
}

/** A connection names no table, and may name no database. */
export interface MysqlAddress extends MysqlServer {
  database?: string;
  table?: string;
}

export interface TableName {
  database: string;
  table: string;
}

/** A scheme has two letters or more, unlike a Windows drive. */
export const isAddress = (path: string): boolean => /^[a-z][a-z\d+.:-]+:\/\//i.test(path);
export const isInMysql = (path: string): boolean => /^(mysql|mariadb):\/\//i.test(path);
/** Hadoop has connectors for some of these, but whoever names one does not mean a cluster. */
const NOT_HADOOP = /^(https?|s?ftp|file|mysql|mariadb|postgres(ql)?|sqlite|sqlserver|mssql|oracle|mongodb)[+:]/i;
/** In HDFS, or in another of Hadoop's file systems, such as viewfs: or s3a:. Only the user's client knows which there are. */
export const isInHdfs = (path: string): boolean => /^[a-z][a-z\d+.-]+:\/\//i.test(path) && !NOT_HADOOP.test(path);

export const namesServer = (inputs: Both<Input>): boolean => inputsOf(inputs).some(({ path }) => isAddress(path));
/** Such a join runs on Hadoop alone. */
export const readsHdfs = (inputs: Both<Input>): boolean => inputsOf(inputs).some(({ path }) => isInHdfs(path));

/** What a password belongs to. */
export const accountOf = ({ user, host, port }: MysqlServer): string => `${user}@${bracketed(host)}:${port}`;
const bracketed = (host: string): string => (host.includes(':') ? `[${host}]` : host);

// No refusal quotes the address, since it may hold a password.
const refusal = (id: 'unknownScheme' | 'badMysqlAddress' | 'passwordInAddress' | 'badHdfsAddress'): JoinError =>
  new JoinError(message(id), { usage: true });

export function parseMysql(address: string): MysqlAddress {
  if (!isInMysql(address) || !URL.canParse(address)) throw refusal('badMysqlAddress');
  const { username, password, hostname, port, pathname, searchParams, hash } = new URL(address);
  if (password || searchParams.has('password')) throw refusal('passwordInAddress');
  const [user = '', database, table, ...more] = [username, ...pathname.split('/').filter(Boolean)].map(decoded);
  const caFile = searchParams.get('ssl-ca') ?? undefined;
  const asked = TLS_MODES.get(searchParams.get('ssl-mode')?.toLowerCase() ?? (caFile ? 'required' : 'preferred'));
  // Anyone can have a certificate from a public authority, so only the host's name in it proves anything.
  const tls = asked === 'verify_ca' && !caFile ? 'required' : asked;
  const ignoresCa = caFile && (tls === 'disabled' || tls === 'preferred');
  const hasUnknownOption = [...searchParams.keys()].some((name) => name !== 'ssl-mode' && name !== 'ssl-ca');
  if (!user || !hostname || !tls || ignoresCa || hasUnknownOption || hash || more.length > 0) {
    throw refusal('badMysqlAddress');
  }
  const host = hostname.replace(/^\[|\]$/g, '').toLowerCase();
  return { user, host, port: Number(port || MYSQL_PORT), tls, caFile, database, table };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw refusal('badMysqlAddress');
  }
}

export function parseMysqlTable(address: string): MysqlServer & TableName {
  const { database, table, ...server } = parseMysql(address);
  if (!database || !table) throw refusal('badMysqlAddress');
  return { ...server, database, table };
}

export function formatMysql({ user, host, port, tls, caFile, database, table }: MysqlAddress): string {
  const names = [database, table].flatMap((name) => (name === undefined ? [] : `/${encodeURIComponent(name)}`));
  const options = [
    ...(tls === (caFile ? 'required' : 'preferred') ? [] : [`ssl-mode=${tls}`]),
    ...(caFile ? [`ssl-ca=${encodeURIComponent(caFile)}`] : []),
  ];
  const query = options.length > 0 ? `?${options.join('&')}` : '';
  return `mysql://${encodeURIComponent(user)}@${bracketed(host)}:${port}${names.join('')}${query}`;
}

/** Azure's `container@account` may stand before the path, but no `key:secret@`. */
const HADOOP_PATH = /^[^:]+:\/\/([\w$-]+@)?(\[[^\]/]*\]|[^/@:]*)(:\d*)?\/+[^/]/;

export function checkHdfsPath(path: string): void {
  if (!isInHdfs(path) || !HADOOP_PATH.test(path)) throw refusal('badHdfsAddress');
}

/** Refuses an address that cannot be used, before anything shows or stores it. */
export function checkPath(path: string): void {
  if (isInMysql(path)) parseMysqlTable(path);
  else if (isInHdfs(path)) checkHdfsPath(path);
  else if (isAddress(path)) throw refusal('unknownScheme');
}

/** A file's, folder's or table's own name. */
export function inputName(path: string): string {
  return isInMysql(path) ? parseMysqlTable(path).table : ownName(path);
}

/** A glob's name starts at its folder, since `*.csv` says little. */
function ownName(path: string): string {
  const names = path.split(/[\\/]/).filter(Boolean);
  const wild = isAddress(path) ? -1 : names.findIndex((name) => name !== '?' && /[*?]/.test(name));
  return names.slice(wild < 0 ? -1 : Math.max(0, wild - 1)).join('/') || path;
}

/** The folder that an input's parts are named from, given the input's name. */
export const folderName = (name: string): string => name.replace(/(^|\/)[^/]*[*?].*/s, '');
