import { LIMITS } from '../../../join/limits';
import { INSIDE, isOpened, type Reach } from './nested';
import {
  cellAt,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  LINE_FEED,
  OPEN_OBJECT,
  skipMark,
  skipSpace,
  skipString,
  skipValue,
} from './tokens';

/** A field as it was last met. Records tend to be alike, so its successor then is the best guess at the next. */
interface Field {
  column: number;
  /** Its name in JSON, quotes and all. */
  spelling: Uint8Array;
  successor?: Field;
  /** Set if the fields of an object that is its value are wanted too. */
  inner?: Opening;
}

/** Stands before an object's first field. */
interface Opening extends Field {
  prefix: string;
}

const openingOf = (prefix: string): Opening => ({ column: -1, spelling: new Uint8Array(0), prefix });

/** Finds the fields of one record after another, and checks their syntax. It makes no string of what it has met. */
export class RecordScanner {
  /** In order of first appearance. */
  readonly names: string[] = [];
  /** How many fields the last record had. For each, the arrays give its column and where its value lies. */
  count = 0;
  readonly columns: number[] = [];
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  private readonly fields = new Map<string, Field>();
  private readonly opening = openingOf('');

  constructor(
    readonly reach: Reach,
    names: string[] = [],
  ) {
    for (const name of names) this.columnOf(name);
  }

  /** Takes the place of a record's `{`, and returns where it ends. It stops early on passing the limit of columns. */
  scan(bytes: Buffer, start: number): number {
    this.count = 0;
    return this.scanObject(bytes, start, this.opening, 1);
  }

  columnOf(name: string): number {
    return (this.fields.get(name) ?? this.addField(name, this.opening.spelling)).column;
  }

  private scanObject(bytes: Buffer, start: number, opening: Opening, depth: number): number {
    const { columns, starts, ends } = this;
    let field: Field = opening;
    let at = skipSpace(bytes, start + 1);
    while (bytes[at] !== CLOSE_OBJECT && this.names.length <= LIMITS.columns) {
      if (field !== opening) at = skipMark(bytes, at, COMMA);
      const guess = field.successor;
      field =
        guess && isAt(bytes, at, guess.spelling) ? guess : (field.successor = this.lookUp(bytes, at, opening.prefix));
      const index = this.count++;
      columns[index] = field.column;
      at = starts[index] = skipMark(bytes, at + field.spelling.length, COLON);
      const inner = bytes[at] === OPEN_OBJECT && depth < LIMITS.jsonDepth ? field.inner : undefined;
      at = ends[index] = inner ? this.scanObject(bytes, at, inner, depth + 1) : skipValue(bytes, at, depth);
      at = skipSpace(bytes, at);
    }
    return at + 1;
  }

  private lookUp(bytes: Buffer, start: number, prefix: string): Field {
    const end = skipString(bytes, start);
    const name = prefix + cellAt(bytes, start, end)!;
    const field = this.fields.get(name);
    if (field?.spelling.length === end - start && isAt(bytes, start, field.spelling)) return field;
    const spelling = new Uint8Array(bytes.subarray(start, end));
    return field ? Object.assign(field, { spelling }) : this.addField(name, spelling);
  }

  private addField(name: string, spelling: Uint8Array): Field {
    const inner = isOpened(name, this.reach) ? openingOf(name + INSIDE) : undefined;
    const field = { column: this.names.push(name) - 1, spelling, successor: undefined, inner };
    this.fields.set(name, field);
    return field;
  }
}

function isAt(bytes: Buffer, start: number, spelling: Uint8Array): boolean {
  for (let at = 0; at < spelling.length; at++) if (bytes[start + at] !== spelling[at]) return false;
  return true;
}

/** Tells the line of each place in some bytes, for places that come in order. */
export class LineCounter {
  private nextBreak: number;

  constructor(
    private readonly bytes: Buffer,
    private line = 1,
  ) {
    this.nextBreak = bytes.indexOf(LINE_FEED);
  }

  lineAt(place: number): number {
    for (; this.nextBreak >= 0 && this.nextBreak < place; this.line++)
      this.nextBreak = this.bytes.indexOf(LINE_FEED, this.nextBreak + 1);
    return this.line;
  }
}
