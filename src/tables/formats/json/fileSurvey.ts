import { isUtf8 } from 'node:buffer';
import { LIMITS, MIB } from '../../../join/limits';
import { JoinError, type Place } from '../../../join/problem';
import { message, type Message } from '../../../messages';
import { within } from '../../storage/byteSource';
import type { TextSource } from '../../storage/text';
import { LineCounter } from './recordScanner';
import type { TableSurvey } from './tableSurvey';
import { JsonFault, OPEN_OBJECT, skipSpace } from './tokens';
import type { Extent } from './wrapper';

const CHUNK_BYTES = MIB / 4;
/** A file gets about this many boundaries, unless that would set them more than a chunk apart. */
const BOUNDARIES = 1024;
/** How much is quoted from where the JSON stops making sense. */
const NEAR_LENGTH = 24;

/** What may come next outside a record. Objects may also follow one another with no array around them. */
const BETWEEN_RECORDS = {
  top: { '{': 'top', '[': 'opened' },
  opened: { '{': 'afterRecord', ']': 'top' },
  afterRecord: { ',': 'afterComma', ']': 'top' },
  afterComma: { '{': 'afterRecord' },
} as const;
type State = keyof typeof BETWEEN_RECORDS;

/** A place between records, where a file can be cut. `offset` is in its text as UTF-8. */
export interface Boundary {
  offset: number;
  line: number;
  /** How many come before it in the file. */
  records: number;
}

class NotUtf8 extends Error {}

const endedInNul = (chunks: Buffer[]): Buffer => Buffer.concat([...chunks, Buffer.of(0)]);

/** Checks a file, or one array in it, and adds its records to the table's survey. Returns its boundaries, from its start to its end. */
export async function surveyFile(text: TextSource, table: TableSurvey, array?: Extent): Promise<Boundary[]> {
  const { name, size } = text.bytes;
  const file = new FileSurvey({ name, size, place: (line) => text.place(line) }, table, array);
  // The start of a record that is not yet whole, and the chunks after it.
  let pending: Buffer[] = [];
  let [held, tried] = [0, 0];
  try {
    for await (const chunk of within(text.chunks(CHUNK_BYTES), array?.start, array?.end)) {
      pending.push(chunk);
      // Waiting for twice as much keeps a long record from being scanned over and over.
      if ((held += chunk.length) < 2 * tried) continue;
      pending = [file.take(endedInNul(pending), false)];
      held = tried = pending[0]!.length;
    }
    file.take(endedInNul(pending), true);
  } catch (error) {
    throw error instanceof NotUtf8 ? await text.badBytes() : error;
  }
  return file.boundaries;
}

/** The same for a piece of a file of this size. Nothing unless it is whole records without a fault. */
export function surveyPiece(piece: Buffer, size: number, table: TableSurvey): Boundary[] | undefined {
  const file = new FileSurvey({ name: '', size }, table);
  try {
    file.take(piece, true);
    return file.boundaries;
  } catch (error) {
    if (error instanceof NotUtf8 || error instanceof JoinError) return undefined;
    throw error;
  }
}

/** Follows one file through its records, and words its faults. */
class FileSurvey {
  readonly boundaries: Boundary[];
  private readonly spacing: number;
  private state: State = 'top';
  /** Of the first byte that has not been taken. */
  private offset: number;
  private line: number;
  private records = 0;
  /** Where the last record or mark began, which is the place to blame. */
  private itemLine = 1;

  constructor(
    private readonly file: { name: string; size: number; place?: (line: number) => Place },
    private readonly table: TableSurvey,
    { start: offset, line } = { start: 0, line: 1 },
  ) {
    [this.offset, this.line] = [offset, line];
    this.boundaries = [{ offset, line, records: 0 }];
    this.spacing = Math.min(CHUNK_BYTES, file.size / BOUNDARIES);
  }

  /** Takes the whole records in these bytes, which end in a NUL, and returns the rest. */
  take(bytes: Buffer, isLast: boolean): Buffer {
    const size = bytes.length - 1;
    const lines = new LineCounter(bytes, this.line);
    const { taken, fault } = this.takeRecords(bytes, size, lines);
    const isSpoilt = fault && fault.at < size;
    // A NUL is the sign of UTF-16 with no byte-order mark.
    if (!isUtf8(bytes.subarray(0, taken)) || (isSpoilt && bytes[fault.at] === 0 && this.records === 0))
      throw new NotUtf8();
    if (fault?.isTooDeep) this.fail(message('jsonTooDeep', { ...this.where, limit: LIMITS.jsonDepth }));
    if (isSpoilt) this.fail(message('badJson', { ...this.where, near: near(bytes, fault.from) }));
    this.checkSize(size - taken);
    if (isLast && (fault || this.state !== 'top')) this.fail(message('jsonCutShort', this.where));
    this.offset += taken;
    this.line = lines.lineAt(taken);
    if (isLast) this.boundaries.push({ offset: this.offset, line: this.line, records: this.records });
    return bytes.subarray(taken, size);
  }

  private takeRecords(bytes: Buffer, size: number, lines: LineCounter): { taken: number; fault?: JsonFault } {
    let at = skipSpace(bytes, 0);
    try {
      for (; at < size; at = skipSpace(bytes, at)) {
        this.itemLine = lines.lineAt(at);
        const next = this.stateAfter(bytes, at);
        at = bytes[at] === OPEN_OBJECT ? this.takeRecord(bytes, at) : at + 1;
        this.state = next;
      }
      return { taken: at };
    } catch (fault) {
      if (fault instanceof JsonFault) return { taken: at, fault };
      throw fault;
    }
  }

  private stateAfter(bytes: Buffer, at: number): State {
    const { state } = this;
    if (state === 'top' && bytes[at] === OPEN_OBJECT) return state;
    const character = String.fromCharCode(bytes[at]!);
    const next = (BETWEEN_RECORDS[state] as Record<string, State | undefined>)[character];
    if (next) return next;
    if (state !== 'afterRecord' && /["[\d-]/.test(character)) this.fail(message('notJsonRecords', this.where));
    throw new JsonFault(at);
  }

  private takeRecord(bytes: Buffer, start: number): number {
    const { table, boundaries } = this;
    const end = table.scanner.scan(bytes, start);
    if (table.scanner.names.length > LIMITS.columns)
      this.fail(message('tooManyFields', { file: this.file.name, limit: LIMITS.columns }));
    this.checkSize(end - start);
    const field = table.addRecord(bytes);
    if (field !== undefined) this.fail(message('repeatedField', { ...this.where, field }));
    const offset = this.offset + start;
    if (offset - boundaries[boundaries.length - 1]!.offset >= this.spacing)
      boundaries.push({ offset, line: this.itemLine, records: this.records });
    this.records++;
    return end;
  }

  private checkSize(bytes: number): void {
    if (bytes > LIMITS.recordBytes)
      this.fail(message('recordTooLarge', { ...this.where, mebibytes: LIMITS.recordBytes / MIB }));
  }

  private get where() {
    return { file: this.file.name, line: this.itemLine };
  }

  private fail(what: Message): never {
    throw new JoinError(what, { place: this.file.place?.(this.itemLine) });
  }
}

const near = (bytes: Buffer, at: number): string =>
  bytes
    .toString('utf8', at, Math.min(bytes.length - 1, at + 4 * NEAR_LENGTH))
    .slice(0, NEAR_LENGTH)
    .trim();
