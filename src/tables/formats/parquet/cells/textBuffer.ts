import { copyText, viewOf } from '../../../../kernel/batch';
import { free } from '../pages/free';

const ZERO = 48;
const BILLION = 1e9;
const POWERS_OF_TEN = Int32Array.from({ length: 10 }, (_, power) => 10 ** power);

/** Room for an estimate that may be a little short. */
export const withSlack = (size: number): number => Math.ceil(1.05 * size);

/** Text as UTF-8, built without making strings. */
export class TextBuffer {
  bytes = Buffer.allocUnsafe(64);
  view = viewOf(this.bytes);
  length = 0;

  get content(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  /** Makes room for about this much text in all, where doubling would make far more. */
  expect(bytes: number): void {
    if (bytes > this.bytes.length) this.resize(withSlack(bytes));
  }

  addCharacter(character: string): void {
    this.reserve(1);
    this.bytes[this.length++] = character.charCodeAt(0);
  }

  addAscii(text: string): void {
    this.reserve(text.length);
    const { bytes, length } = this;
    for (let at = 0; at < text.length; at++) bytes[length + at] = text.charCodeAt(at);
    this.length += text.length;
  }

  addText(text: string): void {
    this.reserve(3 * text.length);
    this.length += this.bytes.write(text, this.length);
  }

  addBytes(source: DataView, start: number, end: number): void {
    this.reserve(end - start);
    this.length = copyText(source, start, end, this.view, this.length);
  }

  /** Adds a safe integer that is not negative, with zeros before it to make up `width`. */
  addDigits(value: number, width = 1): void {
    if (value < BILLION) return this.addFewDigits(value | 0, width);
    const low = value % BILLION;
    this.addFewDigits(((value - low) / BILLION) | 0, width - 9);
    this.addFewDigits(low | 0, 9);
  }

  private addFewDigits(value: number, width: number): void {
    let count = Math.max(width, 1);
    while (count < 9 && value >= POWERS_OF_TEN[count]!) count++;
    this.reserve(count);
    const { bytes, length } = this;
    for (let at = length + count - 1, rest = value; at >= length; at--) {
      const tens = (rest / 10) | 0;
      bytes[at] = ZERO + rest - 10 * tens;
      rest = tens;
    }
    this.length += count;
  }

  /** Adds a point and the digits that follow it, without the zeros at their end. Nothing is added for 0. */
  addFraction(fraction: number, digits: number): void {
    if (fraction === 0) return;
    this.addCharacter('.');
    this.addDigits(fraction, digits);
    while (this.bytes[this.length - 1] === ZERO) this.length--;
  }

  private reserve(extra: number): void {
    if (this.length + extra > this.bytes.length) this.resize(Math.max(this.length + extra, 2 * this.bytes.length));
  }

  private resize(size: number): void {
    const larger = Buffer.allocUnsafe(size);
    this.bytes.copy(larger, 0, 0, this.length);
    free(this.bytes);
    this.bytes = larger;
    this.view = viewOf(larger);
  }
}
