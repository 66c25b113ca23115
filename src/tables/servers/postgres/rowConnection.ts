// The driver makes an object of each row and a string of each cell. Here a row's bytes go straight into a batch.
import { EventEmitter } from 'node:events';
import type { Duplex } from 'node:stream';
import { Connection } from 'pg';
import { LIMITS } from '../../../join/limits';
import { viewOf, type BatchWriter } from '../../../kernel/batch';
import { recordTooLarge, type Batcher } from '../databaseTable';

/** A message starts with a letter, and then its length without that letter. */
const HEAD_BYTES = 5;
const DATA_ROW = 'D'.charCodeAt(0);
/** Room for the longest record, and the lengths of its cells. */
const LONGEST_MESSAGE = LIMITS.recordBytes + 4 * LIMITS.columns;

/** What the driver's types leave out. */
const DriverConnection = Connection as unknown as new (
  config: object,
) => Connection & { attachListeners(stream: EventEmitter): void };

export interface RowSink {
  batcher: Batcher;
  onFull(): void;
}

/** Keeps the rows of an answer for its sink, while it has one. The driver gets every other message. */
export class RowConnection extends DriverConnection {
  sink?: RowSink;
  private readonly toDriver = new EventEmitter();
  /** The start of a message, and how long that must be before it is looked at again. */
  private held = { chunks: [] as Buffer[], length: 0, needed: HEAD_BYTES };

  override attachListeners(stream: Duplex): void {
    super.attachListeners(this.toDriver);
    stream.on('data', (chunk: Buffer) => {
      try {
        this.receive(chunk);
      } catch (error) {
        // The driver's own parser throws too, as at a way of logging in that it does not know.
        stream.destroy(error as Error);
      }
    });
  }

  private receive(chunk: Buffer): void {
    const { held } = this;
    held.chunks.push(chunk);
    if ((held.length += chunk.length) < held.needed) return;
    const bytes = Buffer.concat(held.chunks);
    const view = viewOf(bytes);
    let [at, needed] = [0, HEAD_BYTES];
    for (; at + HEAD_BYTES <= bytes.length; at += needed, needed = HEAD_BYTES) {
      const sink = bytes[at] === DATA_ROW ? this.sink : undefined;
      needed = 1 + view.getUint32(at + 1);
      if (needed > LONGEST_MESSAGE || needed < HEAD_BYTES)
        throw sink ? recordTooLarge(sink.batcher.name) : new Error('the answer is not in PostgreSQL’s protocol');
      if (at + needed > bytes.length) break;
      if (!sink) this.toDriver.emit('data', bytes.subarray(at, at + needed));
      else if (sink.batcher.counted(addRow(view, at + HEAD_BYTES, sink.batcher.writer))) sink.onFull();
    }
    this.held = { chunks: [bytes.subarray(at)], length: bytes.length - at, needed };
  }
}

/** A row is a count of cells, and then each one's length, or -1 for NULL, and its text. */
function addRow(view: DataView, start: number, writer: BatchWriter): number {
  writer.beginRecord();
  for (let left = view.getUint16(start), at = start + 2; left > 0; left--) {
    const length = view.getInt32(at);
    at += 4;
    if (length < 0) writer.addNulls();
    else writer.addBytes(view, at, (at += length));
  }
  return writer.endRecord();
}
