// A table on a database server: mysql://user@host:port/db/table, or postgres://user@host:port/db/schema.table.
import { message } from '../../messages';
import { JoinError } from '../problem';

/** Each is named by its scheme. */
export const DATABASES = {
  mysql: { product: 'MySQL', scheme: /^(mysql|mariadb):\/\//i, port: 3306, passwordVariable: 'MYSQL_PWD' },
  postgres: { product: 'PostgreSQL', scheme: /^postgres(ql)?:\/\//i, port: 5432, passwordVariable: 'PGPASSWORD' },
};
export type DatabaseKind = keyof typeof DATABASES;

/** The names of `mysql` and of `psql`. Unlike them, to require TLS is to verify the certificate and its host too. */
const TLS_MODES = new Map<string, DatabaseServer['tls']>([
  ['disabled', 'disabled'],
  ['disable', 'disabled'],
  ['preferred', 'preferred'],
  ['prefer', 'preferred'],
  ['required', 'required'],
  ['require', 'required'],
  ['verify_ca', 'verify_ca'],
  ['verify-ca', 'verify_ca'],
  ['verify_identity', 'required'],
  ['verify-full', 'required'],
]);
const OPTIONS = new Map([
  ['ssl-mode', 'mode'],
  ['sslmode', 'mode'],
  ['ssl-ca', 'ca'],
  ['sslrootcert', 'ca'],
]);

export interface DatabaseServer {
  kind: DatabaseKind;
  user: string;
  host: string;
  port: number;
  /** `verify_ca` takes a certificate for any host, if it is from `caFile`. */
  tls: 'disabled' | 'preferred' | 'verify_ca' | 'required';
  /** The certificate authority to trust, in place of the usual ones. */
  caFile?: string;
}

export interface TableName {
  database: string;
  /** In PostgreSQL. Left out, the account's search path decides. */
  schema?: string;
  table: string;
}

/** A connection names no table, and one to MySQL may name no database. */
export type DatabaseAddress = DatabaseServer & Partial<TableName>;

export const databaseKind = (path: string): DatabaseKind | undefined =>
  (Object.keys(DATABASES) as DatabaseKind[]).find((kind) => DATABASES[kind].scheme.test(path));
export const isInDatabase = (path: string): boolean => databaseKind(path) !== undefined;

/** What a password belongs to. */
export const accountOf = ({ user, host, port }: DatabaseServer): string => `${user}@${bracketed(host)}:${port}`;
const bracketed = (host: string): string => (host.includes(':') ? `[${host}]` : host);

// No refusal quotes the address, since it may hold a password.
const badAddress = (kind?: DatabaseKind): JoinError => new JoinError(message('badAddress', { kind }), { usage: true });

export function parseDatabase(address: string): DatabaseAddress {
  const kind = databaseKind(address);
  if (!kind || !URL.canParse(address)) throw badAddress(kind);
  const { username, password, hostname, port, pathname, searchParams, hash } = new URL(address);
  if (password || searchParams.has('password')) {
    throw new JoinError(message('passwordInAddress', { variable: DATABASES[kind].passwordVariable }), { usage: true });
  }
  const security = securityOf(searchParams);
  const names = namesOf(kind, username, pathname);
  if (!hostname || !security || !names || hash) throw badAddress(kind);
  const host = hostname.replace(/^\[|\]$/g, '').toLowerCase();
  return { kind, host, port: Number(port || DATABASES[kind].port), ...security, ...names };
}

function securityOf(query: URLSearchParams): Pick<DatabaseServer, 'tls' | 'caFile'> | undefined {
  const options = new Map([...query].map(([name, value]) => [OPTIONS.get(name), value]));
  if (options.has(undefined) || options.size < query.size) return undefined;
  const caFile = options.get('ca');
  const asked = TLS_MODES.get(options.get('mode')?.toLowerCase() ?? (caFile ? 'required' : 'preferred'));
  // Anyone can have a certificate from a public authority, so only the host's name in it proves anything.
  const tls = asked === 'verify_ca' && !caFile ? 'required' : asked;
  const ignoresCa = caFile && (tls === 'disabled' || tls === 'preferred');
  return tls && !ignoresCa ? { tls, caFile } : undefined;
}

function namesOf(kind: DatabaseKind, user: string, pathname: string) {
  const [database, last, ...more] = pathname.split('/').filter(Boolean);
  // Split before it is decoded, so that %2E is a point within a name.
  const parts = kind === 'postgres' && last ? last.split('.') : [last];
  const [table, schema] = parts.reverse();
  if (!user || more.length > 0 || parts.length > 2 || parts.includes('')) return undefined;
  if (kind === 'postgres' && !database) return undefined;
  try {
    const decoded = (name?: string) => name && decodeURIComponent(name);
    return { user: decoded(user)!, database: decoded(database), schema: decoded(schema), table: decoded(table) };
  } catch {
    return undefined;
  }
}

export function parseTable(address: string): DatabaseServer & TableName {
  const { database, table, ...server } = parseDatabase(address);
  if (!database || !table) throw badAddress(server.kind);
  return { ...server, database, table };
}

export function formatDatabase(address: DatabaseAddress): string {
  const { kind, user, host, port, tls, caFile, database, schema, table } = address;
  const part = (name: string): string =>
    kind === 'postgres' ? encodeURIComponent(name).replaceAll('.', '%2E') : encodeURIComponent(name);
  const names = [
    ...(database === undefined ? [] : [`/${encodeURIComponent(database)}`]),
    ...(table === undefined ? [] : [`/${schema === undefined ? '' : `${part(schema)}.`}${part(table)}`]),
  ];
  const options = [
    ...(tls === (caFile ? 'required' : 'preferred') ? [] : [`ssl-mode=${tls}`]),
    ...(caFile ? [`ssl-ca=${encodeURIComponent(caFile)}`] : []),
  ];
  const query = options.length > 0 ? `?${options.join('&')}` : '';
  return `${kind}://${encodeURIComponent(user)}@${bracketed(host)}:${port}${names.join('')}${query}`;
}
