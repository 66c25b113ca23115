// Only a scan from the top can tell for certain whether a line break ends a record or stands in quotes. So a cut is
// a guess, which lets every thread start at once. Whoever reads the text before it finds out if it was wrong.
import { LIMITS } from '../../../join/limits';
import { copyBytes, Kernel } from '../../../kernel/kernel';
import { Scanner } from '../../../kernel/scanner';
import { readStretch, type FileStretch } from '../../storage/stretch';
import type { TextSource } from '../../storage/text';
import { CHUNK_BYTES, type ReadOptions } from '../../table';
import { pastLine, pastUnescapedLine } from './lines';
import type { TextRules, TextSplit } from './textSplit';

const WINDOW_BYTES = 16 * 1024;
/** How many lines are tried as a record's start, and how many records must follow one. */
const TRIED = { lines: 16, records: 16 };
/** Text of this length with no line end holds a record that is too long. */
const HOPELESS_BYTES = LIMITS.recordBytes + '\r\n'.length;

export type Piece = Pick<TextSplit, 'text' | 'isLast' | 'bytesRead' | 'home'>;

/** Cuts the text from an offset on into pieces of about a split's size, each ending at a line end. */
export function cutText(text: TextSource, from: number, rules: TextRules, options: ReadOptions) {
  const whole = text.stretch;
  if (!whole) return cutStream(text, from, rules, options);
  return cutFile({ ...whole, start: whole.start + from }, rules, options);
}

/** Each thread reads its own piece, so only a window at each cut is read here. */
function* cutFile(file: FileStretch, rules: TextRules, { splitBytes }: ReadOptions): Generator<Piece> {
  const nextStart = (from: number): number => {
    for (let at = from; at < Math.min(file.end, from + HOPELESS_BYTES); at += WINDOW_BYTES - 1) {
      const window = Buffer.allocUnsafe(Math.min(WINDOW_BYTES, file.end - at));
      readStretch({ ...file, start: at }, window);
      const start = guessRecordStart(window, rules);
      if (start !== undefined) return at + start;
    }
    return file.end;
  };
  for (let start = file.start, end; start < file.end; start = end) {
    end = nextStart(start + splitBytes);
    yield { text: { ...file, start, end }, isLast: end === file.end, bytesRead: end };
  }
}

async function* cutStream(text: TextSource, from: number, rules: TextRules, options: ReadOptions) {
  const { splitBytes, borrow } = options;
  let held: Uint8Array[] = [];
  let [size, bytesRead, toPass] = [0, 0, from];
  const hold = (chunk: Uint8Array): void => {
    held.push(chunk);
    size += chunk.length;
  };
  const take = (isLast: boolean): Piece => {
    const home = borrow(size);
    held.reduce((at, chunk) => (copyBytes(chunk, home, at), at + chunk.length), 0);
    const piece = { text: home.subarray(0, size), home, isLast, bytesRead };
    [held, size] = [[], 0];
    return piece;
  };

  const onRead = (bytes: number): void => void (bytesRead = bytes);
  for await (const whole of text.chunks(Math.min(splitBytes, CHUNK_BYTES), { onRead })) {
    const chunk = whole.subarray(toPass);
    toPass = Math.max(0, toPass - whole.length);
    const start = size >= splitBytes ? guessRecordStart(chunk, rules) : undefined;
    hold(chunk.subarray(0, start));
    if (size > splitBytes + CHUNK_BYTES + HOPELESS_BYTES) break;
    if (start === undefined) continue;
    yield take(false);
    hold(chunk.subarray(start));
  }
  if (size > 0) yield take(true);
}

/** The first line from which the records look right, or else the first of all. */
function guessRecordStart(text: Uint8Array, { dialect, shape }: TextRules): number | undefined {
  const pastFirstLine = (rest: Uint8Array): number => (dialect.escapes ? pastUnescapedLine(rest) : pastLine(rest, 0));
  const first = pastFirstLine(text);
  if (first === text.length) return undefined;
  if (!dialect.quote) return first;
  const window = text.subarray(first, first + WINDOW_BYTES);
  return Kernel.use((kernel) => {
    const scanner = new Scanner(kernel, kernel.load(window), false, dialect, shape);
    for (
      let line = 0, at = 0;
      line < TRIED.lines && at < window.length - 1;
      line++, at += pastFirstLine(window.subarray(at))
    ) {
      scanner.moveTo(at, 1);
      const scanned = scanner.scan(TRIED.records);
      if (scanned === 'record' || (scanned === 'incomplete' && scanner.next.offset > at)) return first + at;
    }
    return first;
  });
}
