// APIs put their records inside an object: `{"page": 1, "data": [{…}, {…}]}`. The arrays may be of any size, so they
// are only measured here. What is left without them is small, and is parsed.
import { LIMITS, MIB } from '../../../join/limits';
import { JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import type { TextSource } from '../../storage/text';
import { BACKSLASH, CLOSE_ARRAY, CLOSE_OBJECT, isSpace, LINE_FEED, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from './tokens';

/** Where an array lies in a file's text as UTF-8. */
export interface Extent {
  start: number;
  end: number;
  line: number;
}

interface InnerArray extends Extent {
  /** The first byte of its first element. */
  first?: number;
}

export interface Wrapper {
  /** Its own fields. */
  fields: string[];
  /** The arrays of objects by their paths, such as `data.items`, and those that are empty. */
  arrays: Map<string, Extent>;
  empty: Map<string, Extent>;
}

/** Nothing unless the file is one sound object. Whoever then reads it as records finds any fault. */
export async function findWrapper(text: TextSource): Promise<Wrapper | undefined> {
  const outline = new Outline();
  for await (const chunk of text.chunks(MIB / 4, { reuse: true })) if (!outline.take(chunk)) return undefined;
  const { arrays, openArray } = outline;
  if (openArray?.first === OPEN_OBJECT) {
    const { line } = openArray;
    throw new JoinError(message('jsonCutShort', { file: text.bytes.name, line }), { place: text.place(line) });
  }
  const top = outline.parse();
  if (!top) return undefined;
  const found = arraysIn(top, '').map(([path, index]) => [path, arrays[index]!] as const);
  // A field that is given twice hides its first array.
  if (found.length < arrays.length) return undefined;
  const starting = (byte: number) => new Map(found.filter(([, { first }]) => first === byte));
  return { fields: Object.keys(top), arrays: starting(OPEN_OBJECT), empty: starting(CLOSE_ARRAY) };
}

const arraysIn = (object: object, prefix: string): [path: string, index: number][] =>
  Object.entries(object).flatMap(([name, value]: [string, unknown]) => {
    if (Array.isArray(value)) return [[prefix + name, value[0] as number]];
    return typeof value === 'object' && value ? arraysIn(value, `${prefix}${name}.`) : [];
  });

/** The text of an object, with a number in the place of what each array holds. */
class Outline {
  readonly arrays: InnerArray[] = [];
  openArray?: InnerArray;
  private readonly kept: Buffer[] = [];
  private keptBytes = 0;
  private offset = 0;
  private line = 1;
  private depth = 0;
  /** The depth outside the open array. */
  private arrayDepth = -1;
  private hasBegun = false;
  private isInString = false;
  private isEscaped = false;

  /** False once the text is seen to be something else. */
  take(chunk: Buffer): boolean {
    let keptFrom = 0;
    for (let at = 0; at < chunk.length; at++) {
      if (this.isInString) {
        at = this.endOfString(chunk, at);
        continue;
      }
      const byte = chunk[at]!;
      if (byte === LINE_FEED) this.line++;
      if (isSpace(byte)) continue;
      if (this.depth === 0 && (this.hasBegun || byte !== OPEN_OBJECT)) return false;
      this.hasBegun = true;
      if (this.openArray) this.openArray.first ??= byte;
      if (byte === QUOTE) this.isInString = true;
      else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        if (byte === OPEN_ARRAY && !this.openArray) {
          this.keep(chunk.subarray(keptFrom, at + 1), String(this.arrays.length));
          this.arrays.push((this.openArray = { start: this.offset + at, end: 0, line: this.line }));
          this.arrayDepth = this.depth;
        }
        // A record's depth counts from its array.
        if (++this.depth > LIMITS.jsonDepth + (this.openArray ? this.arrayDepth + 1 : 0)) return false;
      } else if (
        (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) &&
        --this.depth === this.arrayDepth &&
        this.openArray
      ) {
        this.openArray.end = this.offset + at + 1;
        this.openArray = undefined;
        keptFrom = at;
      }
    }
    if (!this.openArray) this.keep(chunk.subarray(keptFrom));
    this.offset += chunk.length;
    return this.keptBytes <= LIMITS.recordBytes;
  }

  parse(): object | undefined {
    try {
      return JSON.parse(String(Buffer.concat(this.kept))) as object;
    } catch {
      return undefined;
    }
  }

  /** The place of the closing quote, or else the chunk's end. */
  private endOfString(chunk: Buffer, from: number): number {
    let at = from + Number(this.isEscaped);
    while (at < chunk.length && chunk[at] !== QUOTE) at += chunk[at] === BACKSLASH ? 2 : 1;
    this.isEscaped = at > chunk.length;
    this.isInString = at >= chunk.length;
    return at;
  }

  private keep(bytes: Buffer, after = ''): void {
    this.kept.push(Buffer.concat([bytes, Buffer.from(after)]));
    this.keptBytes += bytes.length;
  }
}
