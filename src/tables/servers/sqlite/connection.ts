import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Database } from '@sqlite.org/sqlite-wasm';
import { cancelled, JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import { explainDamage, explainFileError } from '../../storage/fileErrors';
import type { Batch, Batcher } from '../databaseTable';
import { library, type Library } from './library';
import { Moment } from './moment';
import { fillBatch } from './rows';

/** Where the header says how text is kept, and its numbers for the two orders of UTF-16. */
const ENCODING = { at: 59, utf16: [2, 3] };

/** SQLite, reading one file as it was at one moment. Nothing is handed on until it is known to be of that moment. */
export class Connection {
  readonly name: string;
  private opened?: Database;
  private isClosed = false;

  private constructor(
    readonly file: string,
    private readonly moment: Moment,
    private readonly library: Library,
    private readonly signal: AbortSignal,
  ) {
    this.name = path.basename(file);
  }

  static async open(file: string, signal: AbortSignal, tempDir?: string): Promise<Connection> {
    const loaded = await library();
    try {
      return new Connection(file, await Moment.of(file, signal, tempDir), loaded, signal);
    } catch (error) {
      throw explainFileError(error, 'cannotRead', file);
    }
  }

  get bytes(): number {
    return this.moment.size;
  }

  /** For a small answer. */
  query<Row>(sql: string, values?: string[]): Row[] {
    return this.checked((database) => database.selectObjects(sql, values) as Row[]);
  }

  async *batches(sql: string, columns: string[], into: Batcher): AsyncGenerator<Batch> {
    const statement = this.checked((database) => database.prepare(sql));
    try {
      for (let hasMore = true; hasMore;) {
        hasMore = this.checked(() => fillBatch(this.library.sqlite, statement, columns, into));
        if (into.count > 0) yield into.take();
        // So that a cancellation can be heard.
        await setImmediate();
      }
    } finally {
      if (!this.isClosed) statement.finalize();
    }
  }

  close(): void {
    this.isClosed = true;
    this.opened?.close();
    this.moment.close();
  }

  private checked<Answer>(read: (database: Database) => Answer): Answer {
    if (this.isClosed || this.signal.aborted) throw cancelled();
    let answer: Answer;
    try {
      answer = read((this.opened ??= this.library.open(this.moment)));
    } catch (error) {
      // A file that was changed meanwhile looks like damage from here.
      this.checkIntact();
      throw this.explained(error);
    }
    this.checkIntact();
    return answer;
  }

  private checkIntact(): void {
    if (!this.moment.isIntact()) throw new JoinError(message('sqliteChanged', { file: this.name }));
  }

  private explained(error: unknown): unknown {
    const { capi, SQLite3Error } = this.library.sqlite;
    const file = this.name;
    if (!(error instanceof SQLite3Error)) return explainFileError(error, 'cannotRead', this.file);
    const code = error.resultCode & 0xff;
    const encoding = Buffer.alloc(1);
    this.moment.read(encoding, ENCODING.at);
    if (code !== capi.SQLITE_NOTADB && ENCODING.utf16.includes(encoding[0]!))
      return new JoinError(message('sqliteInUtf16', { file }));
    const detail = error.message.replace(/^.*result code \d+: /, '');
    const isDamage = code === capi.SQLITE_CORRUPT || code === capi.SQLITE_NOTADB;
    return isDamage
      ? explainDamage(new Error(detail), file, 'SQLite')
      : new JoinError(message('sqliteFailed', { file, detail }));
  }
}
