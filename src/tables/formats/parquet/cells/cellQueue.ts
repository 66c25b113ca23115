import type { BatchWriter } from '../../../../kernel/batch';
import { free } from '../pages/free';
import { TextBuffer, withSlack } from './textBuffer';

const LONG = 254;
const NULL = 255;

/** A column's cells that wait for their rows. A wide table has millions, so each takes one byte besides its text. */
export class CellQueue {
  readonly texts = new TextBuffer();
  count = 0;
  private lengths = new Uint8Array(0);
  /** Of the cells that are marked `LONG`, in order. */
  private readonly longLengths: number[] = [];
  private textEnd = 0;
  private next = 0;
  private nextLong = 0;
  private nextText = 0;

  get bytes(): number {
    return this.texts.length + this.count;
  }

  get isEmpty(): boolean {
    return this.next === this.count;
  }

  clear(): void {
    this.texts.length = this.longLengths.length = this.count = this.textEnd = 0;
    this.next = this.nextLong = this.nextText = 0;
  }

  /** Makes room for this many cells in all. No more may be added. */
  expect(count: number): void {
    if (count <= this.lengths.length) return;
    const larger = new Uint8Array(withSlack(count));
    larger.set(this.lengths);
    free(this.lengths);
    this.lengths = larger;
  }

  /** The cell's text is what `texts` has gained since the last one. */
  endCell(hasValue: boolean): void {
    const length = this.texts.length - this.textEnd;
    if (length >= LONG) this.longLengths.push(length);
    this.lengths[this.count++] = hasValue ? Math.min(length, LONG) : NULL;
    this.textEnd = this.texts.length;
  }

  moveNextTo(writer: BatchWriter): void {
    const length = this.lengths[this.next++]!;
    if (length === NULL) return writer.addNulls();
    const start = this.nextText;
    this.nextText += length === LONG ? this.longLengths[this.nextLong++]! : length;
    writer.addBytes(this.texts.view, start, this.nextText);
  }

  free(): void {
    free(this.texts.bytes);
    free(this.lengths);
  }
}
