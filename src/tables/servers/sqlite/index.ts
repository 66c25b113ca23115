import { closeSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import type { TableName } from '../../../join/inputs/databaseAddress';
import { storedBytes } from '../../storage/inputFiles';
import type { Draft, Source } from '../../table';
import type { Database } from '../server';
import type { Connection } from './connection';

const START_BYTES = 512;

/** Imported late, since most joins need no SQLite. */
const tables = () => import('./sqliteTable');

/** A SQLite file is a server in all but its address: its tables share one moment, which must be ended. */
export class SqliteFiles implements Database {
  private readonly connections = new Map<string, Promise<Connection>>();

  constructor(
    private readonly signal: AbortSignal,
    private readonly tempDir?: string,
  ) {}

  /** One that is named so and holds no text is damaged or encrypted, which is best said by SQLite. */
  takes(file: string): boolean {
    const start = startOf(file);
    return start.startsWith('SQLite format 3\0') || (/\.sqlite3?$/i.test(file) && /[\0\x02-\x08]/.test(start));
  }

  async open(request: Omit<Source, 'files'>): Promise<Draft> {
    return (await tables()).openSqlite(await this.connection(request.input.path), request);
  }

  async bytesOf(file: string): Promise<number> {
    return (await storedBytes(file)) + (await storedBytes(`${file}-wal`));
  }

  async listTables(database: string): Promise<TableName[]> {
    const listed = (await tables()).listTables(await this.connection(database));
    return listed.map(({ name }) => ({ database, table: name }));
  }

  async close(): Promise<void> {
    for (const opened of await Promise.allSettled(this.connections.values())) {
      if (opened.status === 'fulfilled') opened.value.close();
    }
    this.connections.clear();
  }

  private connection(file: string): Promise<Connection> {
    // The log lies beside the file itself, not beside a link to it.
    const real = realpathSync(file);
    const open = async () => (await import('./connection')).Connection.open(real, this.signal, this.tempDir);
    if (!this.connections.has(real)) this.connections.set(real, open());
    return this.connections.get(real)!;
  }
}

/** One byte to a character. What cannot be read is reported when it is opened as a file. */
function startOf(path: string): string {
  let file: number | undefined;
  try {
    if (!statSync(path).isFile()) return '';
    const start = Buffer.alloc(START_BYTES);
    return start.toString('latin1', 0, readSync((file = openSync(path, 'r')), start));
  } catch {
    return '';
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
