import { Cluster } from '../hadoop/cluster';
import type { ServerAccess } from '../join/inputs/access';
import type { TableName } from '../join/inputs/databaseAddress';
import { DatabaseServers } from '../tables/servers/databaseServers';
import { serverOf, type Database, type Server } from '../tables/servers/server';
import { SqliteFiles } from '../tables/servers/sqlite';

/** The connections of one piece of work. */
export class Servers {
  readonly remote: DatabaseServers;
  readonly cluster: Cluster;
  /** Every kind of server that an input can be on. */
  readonly all: Server[];
  private readonly databases: Database[];

  private constructor(
    readonly access: ServerAccess,
    signal: AbortSignal,
  ) {
    this.remote = new DatabaseServers(access, signal);
    this.databases = [this.remote, new SqliteFiles(signal, access.tempDir)];
    this.cluster = new Cluster(access, signal);
    this.all = [...this.databases, this.cluster];
  }

  /** Of a connection, or of a SQLite file. Any other file has none. */
  async listTables(address: string): Promise<TableName[]> {
    return (await serverOf(address, this.databases)?.listTables(address)) ?? [];
  }

  /** For when their tables have been read. */
  readonly closeDatabases = async (): Promise<void> => {
    for (const database of this.databases) await database.close();
  };

  static async use<T>(access: ServerAccess, signal: AbortSignal, work: (servers: Servers) => Promise<T>): Promise<T> {
    const servers = new Servers(access, AbortSignal.any([signal]));
    try {
      return await work(servers);
    } finally {
      for (const server of servers.all) await server.close();
    }
  }
}
