import { EventEmitter, once } from 'node:events';
import type { ConnectionOptions, TLSSocket } from 'node:tls';
import { Client, DatabaseError, type QueryResult, type QueryResultRow } from 'pg';
import type { DatabaseAddress } from '../../../join/inputs/databaseAddress';
import { cancelled, JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import { errorCode } from '../../storage/fileErrors';
import type { Batch, Batcher } from '../databaseTable';
import { about, authorityOf } from '../driver';
import { RowConnection } from './rowConnection';

const CONNECT_MS = 10_000;
const INVALID_PASSWORD = '28P01';
/** The classes of error with which a server ends a connection. */
const ENDED = /^(08|57P)/;
/** The driver gives this failure no code. */
const NO_TLS = 'The server does not support SSL connections';

/** These hold for the transaction alone, so a pooler's connection is left as it was. */
const SETTINGS = Object.entries({
  // Values are spelt in one way, with all their digits, whatever the server or the account prefers.
  DateStyle: 'ISO',
  IntervalStyle: 'iso_8601',
  TimeZone: 'UTC',
  bytea_output: 'hex',
  extra_float_digits: 3,
  // A reader that is busy must not be dropped.
  statement_timeout: 0,
  idle_in_transaction_session_timeout: 0,
  // Either would let a table with no key come in another order each time.
  synchronize_seqscans: 'off',
  max_parallel_workers_per_gather: 0,
}).map(([name, value]) => `SET LOCAL ${name} = '${value}'`);

/** The first query takes the snapshot. */
const BEGIN = ['BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY', ...SETTINGS, 'SELECT 1'].join('; ');

class PlainClient extends Client {
  /** The driver would add what it finds in PGOPTIONS and PGREPLICATION. */
  getStartupConf() {
    return { user: this.user, database: this.database, application_name: 'cogroup' };
  }
}

/** A connection that sees its database as it stood when it was opened, and can change nothing. */
export class Snapshot {
  private readonly connection: RowConnection;
  private readonly client: Client;
  private readonly ended = new AbortController();
  /** Settles when the last query that was asked for has been answered. */
  private turn: Promise<unknown> = Promise.resolve();
  private wasAskedForPassword = false;

  private constructor(
    readonly address: DatabaseAddress,
    password: string,
    ssl: ConnectionOptions | false,
  ) {
    const { host, port, user, database } = address;
    this.connection = new RowConnection({ ssl, keepAlive: true, keepAliveInitialDelayMillis: 30_000 });
    let isInClear = false;
    this.connection.on('authenticationCleartextPassword', () => (isInClear = true));
    // Everything is stated, so that nothing comes from the PG… variables. Given a function, it reads no ~/.pgpass.
    this.client = new PlainClient({
      ...{ host, port, user, database, ssl, sslnegotiation: 'postgres', connection: this.connection },
      connectionTimeoutMillis: CONNECT_MS,
      enableChannelBinding: true,
      password: () => {
        this.wasAskedForPassword = true;
        if (isInClear && !(ssl && ssl.rejectUnauthorized))
          throw new JoinError(message('passwordInClear', about(address)));
        return password;
      },
    });
    this.client.on('error', (error) => this.ended.abort(error));
  }

  static async open(address: DatabaseAddress, password: string, signal: AbortSignal): Promise<Snapshot | undefined> {
    const snapshot = new Snapshot(address, password, await tlsOptions(address));
    if (signal.aborted) throw cancelled();
    signal.addEventListener('abort', () => snapshot.close(), { signal: snapshot.ended.signal });
    try {
      await snapshot.unlessEnded(() => snapshot.client.connect());
      await snapshot.query(BEGIN);
      return snapshot;
    } catch (error) {
      snapshot.close();
      if (error instanceof JoinError) throw error;
      // The driver itself refuses to try an empty password.
      if (errorCode(error) === INVALID_PASSWORD || (password === '' && snapshot.wasAskedForPassword)) return undefined;
      const detail = detailOf(error);
      if (detail === NO_TLS && address.tls === 'preferred')
        return Snapshot.open({ ...address, tls: 'disabled' }, password, signal);
      const isDistrusted = address.tls !== 'preferred' && (snapshot.connection.stream as TLSSocket).authorizationError;
      throw new JoinError(
        message(detail === NO_TLS || isDistrusted ? 'tlsFailed' : 'serverUnreachable', { ...about(address), detail }),
      );
    }
  }

  /** For a small answer. Values are sent apart from the statement. */
  query<Row extends QueryResultRow>(sql: string, values?: string[]): Promise<QueryResult<Row>> {
    return this.inTurn(() => this.client.query<Row>(sql, values));
  }

  /** The server is held back while a batch waits to be taken. */
  async *batches(sql: string, batcher: Batcher): AsyncGenerator<Batch> {
    const { connection } = this;
    const ready: Batch[] = [];
    const news = new EventEmitter();
    let [isWanted, hasEnded] = [true, false];
    const onFull = (): void => {
      const { records, count } = batcher.take();
      if (!isWanted) return;
      ready.push({ records: Buffer.from(records), count });
      if (ready.length > 1) connection.stream.pause();
      news.emit('news');
    };
    const answered = this.inTurn(() => {
      connection.sink = { batcher, onFull };
      return this.client.query(sql).finally(() => (connection.sink = undefined));
    });
    void Promise.allSettled([answered]).then(() => ((hasEnded = true), news.emit('news')));
    try {
      while (ready.length > 0 || !hasEnded) {
        if (ready.length <= 1) connection.stream.resume();
        if (ready.length > 0) yield ready.shift()!;
        else await once(news, 'news');
      }
      await answered;
      if (batcher.count > 0) yield batcher.take();
    } finally {
      isWanted = false;
      connection.stream.resume();
    }
  }

  /** Says goodbye where it can, so that the server does not log a broken connection. */
  close(): void {
    this.ended.abort(cancelled());
    void this.client.end();
    setImmediate(() => this.connection.stream.destroy());
  }

  private inTurn<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    const answer = this.turn.then(() => this.unlessEnded(ask));
    this.turn = Promise.allSettled([answer]);
    return answer.catch((error: unknown) => {
      if (error instanceof JoinError) throw error;
      const isLost = !(error instanceof DatabaseError) || ENDED.test(error.code ?? '');
      const said = { ...about(this.address), detail: detailOf(error) };
      throw new JoinError(message(isLost ? 'connectionLost' : 'serverFailed', said));
    });
  }

  private unlessEnded<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    const { signal } = this.ended;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const stop = (): void => reject(signal.reason as Error);
      signal.addEventListener('abort', stop);
      void ask()
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', stop));
    });
  }
}

/** A host with several addresses fails with no message. */
const detailOf = (error: unknown): string => (error as Error).message || (errorCode(error) ?? '');

async function tlsOptions(address: DatabaseAddress): Promise<ConnectionOptions | false> {
  if (address.tls === 'disabled') return false;
  if (address.tls === 'preferred') return { rejectUnauthorized: false };
  const anyHost = address.tls === 'verify_ca' && { checkServerIdentity: () => undefined };
  return { rejectUnauthorized: true, ca: await authorityOf(address), ...anyHost };
}
