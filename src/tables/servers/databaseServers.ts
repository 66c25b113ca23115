import type { ServerAccess } from '../../join/inputs/access';
import {
  formatDatabase,
  isInDatabase,
  parseDatabase,
  parseTable,
  type DatabaseAddress,
  type DatabaseKind,
  type TableName,
} from '../../join/inputs/databaseAddress';
import type { Draft } from '../table';
import type { Driver, Session } from './driver';
import type { Database } from './server';

/** Imported late, since most joins need none. */
const DRIVERS: Record<DatabaseKind, () => Promise<{ connect: Driver }>> = {
  mysql: () => import('./mysql'),
  postgres: () => import('./postgres'),
};

/** MySQL and PostgreSQL. */
export class DatabaseServers implements Database {
  private readonly sessions = new Map<string, Promise<Session>>();

  constructor(
    private readonly access: ServerAccess,
    private readonly signal: AbortSignal,
  ) {}

  readonly takes = isInDatabase;

  async open({ input, name }: { input: { path: string }; name: string }): Promise<Draft> {
    const table = parseTable(input.path);
    return (await this.session(table)).open(table, name);
  }

  async bytesOf(address: string): Promise<number> {
    const table = parseTable(address);
    return (await this.session(table)).bytesOf(table);
  }

  async listTables(connection: string): Promise<TableName[]> {
    const address = parseDatabase(connection);
    return (await this.session(address)).listTables(address.database);
  }

  /** A snapshot holds up changes to its tables' definitions, so it should end as soon as they are read. */
  async close(): Promise<void> {
    for (const opened of await Promise.allSettled(this.sessions.values())) {
      if (opened.status === 'fulfilled') opened.value.close();
    }
    this.sessions.clear();
  }

  /** Two tables of one account are read from one snapshot, so they agree with each other. */
  private session(address: DatabaseAddress): Promise<Session> {
    // A connection to PostgreSQL reaches only one of its databases.
    const database = address.kind === 'postgres' ? address.database : undefined;
    const id = formatDatabase({ ...address, database, table: undefined });
    if (!this.sessions.has(id)) this.sessions.set(id, this.logIn(address));
    return this.sessions.get(id)!;
  }

  private async logIn(address: DatabaseAddress): Promise<Session> {
    const [{ logIn }, { connect }] = await Promise.all([import('./driver'), DRIVERS[address.kind]()]);
    return logIn(connect, address, this.access.password, this.signal);
  }
}
