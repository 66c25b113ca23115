import { connect } from 'node:net';
import {
  createConnection,
  type Connection,
  type FieldPacket,
  type QueryError,
  type RowDataPacket,
  type TypeCastField,
} from 'mysql2';
import type { DatabaseServer } from '../../../join/inputs/databaseAddress';
import type { Cell } from '../../../join/keys/keys';
import { cancelled, JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import { errorCode } from '../../storage/fileErrors';
import { about, authorityOf } from '../driver';

const ROWS_AHEAD = 64;

const SESSION = [
  'SET NAMES utf8mb4',
  // A TIMESTAMP is printed with no zone, and such a time is UTC to a join.
  "SET time_zone = '+00:00'",
  // A server's own select limit would cut a table short in silence, and a reader that is busy must not be dropped.
  'SET SESSION sql_select_limit = 18446744073709551615, net_write_timeout = 3600, wait_timeout = 86400',
  'SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ',
  'START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY',
];

/** A connection that sees the server as it stood when it was opened, and can change nothing. */
export class Snapshot {
  private readonly ended = new AbortController();

  private constructor(
    private readonly connection: Connection,
    private readonly server: DatabaseServer,
    private readonly hangUp: () => void,
  ) {
    // A query that is streamed is not told when its connection is lost.
    connection.on('error', (error) => this.ended.abort(error));
  }

  static async open(server: DatabaseServer, password: string, signal: AbortSignal): Promise<Snapshot | undefined> {
    try {
      return await Snapshot.logIn(server, password, signal);
    } catch (error) {
      if (errorCode(error) === 'ER_ACCESS_DENIED_ERROR') return undefined;
      throw explained(error, server, 'serverUnreachable');
    }
  }

  private static async logIn(server: DatabaseServer, password: string, signal: AbortSignal): Promise<Snapshot> {
    const { host, port, user, tls } = server;
    const ssl = await tlsOptions(server);
    if (signal.aborted) throw cancelled();
    // mysql2 names no host to TLS for an IP address, and Node would then check the certificate against "localhost".
    const socket = Object.assign(connect({ host, port, keepAlive: true, keepAliveInitialDelay: 30_000 }), {
      _host: host,
    });
    const connection = createConnection({ stream: socket, host, port, user, password, ssl, flags: ['-LOCAL_FILES'] });
    const snapshot = new Snapshot(connection, server, () => socket.destroy());
    signal.addEventListener('abort', () => snapshot.close(), { signal: snapshot.ended.signal });
    try {
      for (const statement of SESSION) await snapshot.send(statement);
      return snapshot;
    } catch (error) {
      snapshot.close();
      if (tls !== 'preferred' || errorCode(error) !== 'HANDSHAKE_NO_SSL_SUPPORT') throw error;
      return Snapshot.logIn({ ...server, tls: 'disabled' }, password, signal);
    }
  }

  /** For a small answer. */
  query(sql: string, values?: string[]): Promise<[RowDataPacket[], FieldPacket[]]> {
    return this.send(sql, values).catch((error: unknown) => {
      throw explained(error, this.server, 'serverFailed');
    });
  }

  /** Rows in batches, read no faster than they are taken. `toCell` is given each value as the server sent it. */
  async *rows(sql: string, toCell: (field: TypeCastField) => Cell): AsyncGenerator<Cell[][]> {
    const { signal } = this.ended;
    try {
      signal.throwIfAborted();
      const query = this.connection.query({ sql, rowsAsArray: true, typeCast: toCell });
      const rows = query.stream({ highWaterMark: ROWS_AHEAD });
      signal.addEventListener('abort', () => rows.destroy(signal.reason as Error));
      for await (const first of rows) {
        // A turn of the event loop for each row would take longer than the row.
        const batch = [first as Cell[]];
        while (batch.length < ROWS_AHEAD && rows.readableLength > 0 && !rows.destroyed)
          batch.push(rows.read() as Cell[]);
        yield batch;
      }
    } catch (error) {
      throw explained(error, this.server, 'serverFailed');
    }
  }

  /** Says goodbye where it can, so that the server does not log an aborted connection. */
  close(): void {
    if (this.ended.signal.aborted) return this.hangUp();
    this.ended.abort(cancelled());
    this.connection.end();
    setImmediate(this.hangUp);
  }

  private send(sql: string, values?: string[]): Promise<[RowDataPacket[], FieldPacket[]]> {
    const { signal } = this.ended;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const stop = (): void => reject(signal.reason as Error);
      signal.addEventListener('abort', stop);
      // Values are sent apart from the statement, so no mode of the server's can make them SQL.
      const client = this.connection.promise();
      const answer = values ? client.execute<RowDataPacket[]>(sql, values) : client.query<RowDataPacket[]>(sql);
      void answer.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
    });
  }
}

async function tlsOptions(server: DatabaseServer) {
  if (server.tls === 'disabled') return undefined;
  if (server.tls === 'preferred') return { rejectUnauthorized: false };
  return { rejectUnauthorized: true, verifyIdentity: server.tls !== 'verify_ca', ca: await authorityOf(server) };
}

function explained(error: unknown, server: DatabaseServer, otherwise: 'serverUnreachable' | 'serverFailed'): JoinError {
  if (error instanceof JoinError) return error;
  const { code = '', fatal, message: said } = error as QueryError;
  const { account, product } = about(server);
  const detail = said || code;
  if (code.startsWith('HANDSHAKE_') && code.includes('SSL'))
    return new JoinError(message('tlsFailed', { account, detail }));
  if (detail.includes('RSA public key')) return new JoinError(message('mysqlNeedsTls', { account }));
  const [, plugin] = /request(?:s|ed) authentication using (?:unknown plugin )?(\w+)/.exec(detail) ?? [];
  if (plugin) return new JoinError(message('mysqlUnknownLogin', { account, plugin }));
  const isLost = otherwise === 'serverFailed' && (fatal || code === 'ER_CONNECTION_KILLED');
  return new JoinError(message(isLost ? 'connectionLost' : otherwise, { account, product, detail }));
}
