import type { TableName } from '../../join/inputs/databaseAddress';
import type { Stored } from '../storage/inputFiles';
import type { Draft, Source } from '../table';

/** A kind of place whose tables have addresses. It connects when it is first asked for something. */
export interface Server {
  takes(address: string): boolean;
  open(request: Omit<Source, 'files'>): Promise<Draft>;
  /** About how much of a table is read here. */
  bytesOf(address: string): Promise<number>;
  /** Where its tables are files. */
  filesOf?(address: string, name: string): Promise<Stored>;
  close(): Promise<void>;
}

export const serverOf = <Kind extends Server>(address: string, servers: Kind[] = []): Kind | undefined =>
  servers.find((server) => server.takes(address));

/** A server whose tables are read at one moment, which lasts until it is closed. */
export interface Database extends Server {
  /** Of a connection, or of a file. */
  listTables(address: string): Promise<TableName[]>;
}
