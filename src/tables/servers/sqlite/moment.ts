// Node cannot take SQLite's locks, so nothing holds a writer back. Instead, what was read is checked afterwards.
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { MIB } from '../../../join/limits';
import { cancelled, JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import { OpenFile } from './openFile';
import { LOG_HEADER, readLog, type Committed } from './writeAheadLog';

/** A database that was written this lately will likely be again, so it is read from a copy, unless it is too large. */
const IN_USE = { ms: 10_000, mostBytes: 1024 * MIB };
/** How long to go on trying for a copy that no write spoiled. */
const PATIENCE_MS = 2000;
/** Two writes that are closer than this may leave a file with the same time. */
const CLOCK_TICK_MS = 20;
/** Of the database. It has a counter that each commit changes, unless that goes to a log. */
const HEADER = { writeVersion: 18, bytes: 100 };
const USES_LOG = 2;
/** A rollback journal starts so from just before the database is written until the transaction has ended. */
const HOT_JOURNAL = Buffer.from('d9d505f920a163d7', 'hex');

/** A database and its log, with what shows whether they are still as they were when they were opened. */
class Files {
  readonly main: OpenFile;
  readonly log?: OpenFile;
  readonly header: Buffer;
  readonly stats;
  private readonly logHeader?: Buffer;

  constructor(private readonly file: string) {
    this.main = OpenFile.open(file);
    try {
      this.stats = this.main.stats;
      this.header = this.main.firstBytes(HEADER.bytes);
      this.logHeader = this.startOf('-wal', LOG_HEADER.bytes);
      this.log = this.logHeader && OpenFile.ifPresent(`${file}-wal`);
    } catch (error) {
      this.main.close();
      throw error;
    }
  }

  get isWorthCopying(): boolean {
    const log = this.log?.stats ?? { size: 0, mtimeMs: 0 };
    const age = Date.now() - Math.max(this.stats.mtimeMs, log.mtimeMs);
    return age < IN_USE.ms && this.stats.size + log.size <= IN_USE.mostBytes;
  }

  get isMidWrite(): boolean {
    return this.startOf('-journal', HOT_JOURNAL.length)?.equals(HOT_JOURNAL) ?? false;
  }

  get isMainUnchanged(): boolean {
    const hasSameHeader = this.main.firstBytes(HEADER.bytes).equals(this.header);
    const { size, mtimeMs } = this.main.stats;
    return hasSameHeader && size === this.stats.size && mtimeMs === this.stats.mtimeMs;
  }

  /** It may have grown, but has not been started over or removed, so its committed frames are as they were. */
  get isLogUnbroken(): boolean {
    return !this.logHeader || (this.startOf('-wal', LOG_HEADER.bytes)?.equals(this.logHeader) ?? false);
  }

  close(): void {
    this.main.close();
    this.log?.close();
  }

  private startOf(suffix: string, count: number): Buffer | undefined {
    const beside = OpenFile.ifPresent(this.file + suffix);
    const start = beside?.firstBytes(count);
    beside?.close();
    return start?.length === count ? start : undefined;
  }
}

/** The bytes of a database as of one commit, with those from its log in their places. */
export class Moment {
  readonly size: number;
  private readonly committed?: Committed;

  private constructor(
    private readonly main: OpenFile,
    private readonly log: OpenFile | undefined,
    /** Whether all that has been read so far was of this moment. */
    readonly isIntact: () => boolean,
  ) {
    this.committed = log && readLog(log);
    this.size = this.committed ? this.committed.pages * this.committed.pageBytes : main.stats.size;
  }

  static async of(file: string, signal: AbortSignal, tempDir?: string): Promise<Moment> {
    for (const deadline = Date.now() + PATIENCE_MS; !signal.aborted; await setTimeout(1)) {
      const files = new Files(file);
      let [moment, isMidWrite]: [Moment | undefined, boolean] = [undefined, false];
      try {
        isMidWrite = files.isMidWrite;
        if (!isMidWrite) moment = await (files.isWorthCopying ? Moment.copied(files, tempDir) : Moment.inPlace(files));
      } finally {
        if (moment?.main !== files.main) files.close();
      }
      if (moment) return moment;
      if (Date.now() > deadline)
        throw new JoinError(message(isMidWrite ? 'sqliteUnfinished' : 'sqliteChanged', { file: path.basename(file) }));
    }
    throw cancelled();
  }

  /** Commits to the log do it no harm. A checkpoint does, as does any commit where there is no log. */
  private static async inPlace(files: Files): Promise<Moment | undefined> {
    await nextTick(files);
    const isIntact = (): boolean => files.isMainUnchanged && files.isLogUnbroken;
    const moment = new Moment(files.main, files.log, isIntact);
    return isIntact() ? moment : undefined;
  }

  /** The log is copied last, so it has every page that a checkpoint wrote while the database was being copied. */
  private static async copied(files: Files, tempDir?: string): Promise<Moment | undefined> {
    // Here neither salts nor a counter would show a write.
    if (!files.log && files.header[HEADER.writeVersion] === USES_LOG) await nextTick(files);
    const main = files.main.copy(tempDir);
    let [log, moment]: [OpenFile?, Moment?] = [];
    try {
      log = files.log?.copy(tempDir);
      const isSound = log ? files.isLogUnbroken : !files.isMidWrite && files.isMainUnchanged;
      return (moment = isSound ? new Moment(main, log, () => true) : undefined);
    } finally {
      if (!moment) for (const copy of [main, log]) copy?.close();
    }
  }

  /** Reads from within one page, and says whether it was all there. */
  read(target: Uint8Array, offset: number): boolean {
    const { committed } = this;
    const logged = committed?.offsets.get(Math.floor(offset / committed.pageBytes) + 1);
    if (logged === undefined) return this.main.read(target, offset);
    return this.log!.read(target, logged + (offset % committed!.pageBytes));
  }

  close(): void {
    this.main.close();
    this.log?.close();
  }
}

/** Waits until any further write would change the file's time. */
async function nextTick({ stats }: Files): Promise<void> {
  if (Date.now() - stats.mtimeMs < CLOCK_TICK_MS) await setTimeout(CLOCK_TICK_MS);
}
