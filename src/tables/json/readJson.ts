import { Tokenizer, TokenParser, TokenType, type ParsedTokenInfo } from '@streamparser/json';
import { LIMITS, MIB } from '../../join/limits';
import { JoinError } from '../../join/problem';
import { message, type Message } from '../../messages';
import type { FieldColumns } from '../namedTable';
import type { CellRow, RowChunk } from '../packRows';
import type { TextSource } from '../text';

const CHUNK_BYTES = 64 * 1024;
/** How much is quoted from where the JSON stops making sense. */
const NEAR_BYTES = 24;

/** What a pass over the records has learnt beside their cells. */
export interface JsonShape {
  fields: FieldColumns;
  /** The columns in which a string was seen. */
  textColumns: Set<number>;
  sawArrayOfRecords?: boolean;
  sawObjectsInField?: boolean;
}

/** A double would round 2^53 + 1 and lose the zero of 1.50. */
class VerbatimTokenizer extends Tokenizer {
  protected override parseNumber(text: string): number {
    return text as unknown as number;
  }
}

/** Streams the objects of an array, or objects one after another. */
export async function* readJson(text: TextSource, shape: JsonShape): AsyncGenerator<RowChunk> {
  const reader = new JsonReader(text, shape);
  let read = 0;
  for await (const chunk of text.decode(CHUNK_BYTES, true)) {
    // The tokenizer counts no lines, and takes U+FEFF inside a string for a byte-order mark.
    for (const piece of chunk.replaceAll('\ufeff', '\\ufeff').split(/(?<=\n)/)) reader.write(piece);
    yield { rows: reader.rows.splice(0), done: (read += chunk.length) / text.bytes.size };
  }
  reader.end();
}

/** Builds rows from tokens, because objects would reorder fields whose names are numbers. */
class JsonReader {
  readonly rows: CellRow[] = [];
  private readonly tokenizer = new VerbatimTokenizer();
  /** Only checks the grammar: with no paths it emits nothing. */
  private readonly grammar = new TokenParser({ paths: [], keepStack: false, separator: '' });
  private line = 1;
  private bytesWritten = 0;
  private lastTokenAt = 0;
  private recordBytes = 0;
  private inArray = false;
  /** 0 between records, 1 among a record's fields, more within a nested value. */
  private depth = 0;
  private row: CellRow = { cells: [] };
  /** The column whose value comes next. */
  private column?: number;
  private nested = '';

  constructor(
    private readonly text: TextSource,
    private readonly shape: JsonShape,
  ) {
    this.tokenizer.onToken = (token) => {
      this.grammar.write(token);
      this.lastTokenAt = token.offset;
      if (this.depth === 0) this.betweenRecords(token);
      else this.inRecord(token);
    };
  }

  write(piece: string): void {
    const bytes = Buffer.from(piece);
    this.recordBytes += bytes.length;
    try {
      this.tokenizer.write(bytes);
    } catch (error) {
      if (error instanceof JoinError) throw error;
      const start = Math.max(0, this.lastTokenAt - this.bytesWritten);
      this.fail(message('badJson', { ...this.where, near: bytes.toString('utf8', start, start + NEAR_BYTES).trim() }));
    }
    this.bytesWritten += bytes.length;
    if (this.recordBytes > LIMITS.recordBytes) {
      this.fail(message('recordTooLarge', { ...this.where, mebibytes: LIMITS.recordBytes / MIB }));
    }
    if (piece.endsWith('\n')) this.line++;
  }

  end(): void {
    try {
      this.tokenizer.end();
      this.grammar.end();
    } catch {
      this.fail(message('jsonCutShort', this.where));
    }
  }

  private betweenRecords({ token }: ParsedTokenInfo): void {
    if (token === TokenType.LEFT_BRACE) {
      this.row = { line: this.line, cells: [] };
      this.depth = 1;
    } else if (token === TokenType.LEFT_BRACKET && !this.inArray) this.inArray = this.shape.sawArrayOfRecords = true;
    else if (token === TokenType.RIGHT_BRACKET) this.inArray = false;
    else if (token !== TokenType.COMMA) this.fail(message('notJsonRecords', this.where));
  }

  private inRecord({ token, value }: ParsedTokenInfo): void {
    const text = value as string;
    if (this.column === undefined) {
      if (token === TokenType.STRING) this.beginField(text);
      else if (token === TokenType.RIGHT_BRACE) this.endRecord();
    } else if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) {
      if (++this.depth > LIMITS.jsonDepth)
        this.fail(message('jsonTooDeep', { ...this.where, limit: LIMITS.jsonDepth }));
      if (token === TokenType.LEFT_BRACE && this.nested.length > 0) this.shape.sawObjectsInField = true;
      this.nested += text;
    } else if (this.depth > 1) {
      this.nested += token === TokenType.STRING ? JSON.stringify(text) : text;
      const closes = token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET;
      if (closes && --this.depth === 1) this.endField(this.nested);
    } else if (token !== TokenType.COLON) {
      if (token === TokenType.STRING) this.shape.textColumns.add(this.column);
      this.endField(token === TokenType.NULL ? null : String(text));
    }
  }

  private beginField(field: string): void {
    this.column = this.shape.fields.columnOf(field);
    if (this.column in this.row.cells) this.fail(message('repeatedField', { ...this.where, field }));
  }

  private endField(cell: string | null): void {
    this.row.cells[this.column!] = cell;
    this.column = undefined;
    this.nested = '';
  }

  private endRecord(): void {
    this.rows.push(this.row);
    this.depth = this.recordBytes = 0;
  }

  private get where() {
    return { file: this.text.bytes.name, line: this.line };
  }

  private fail(what: Message): never {
    throw new JoinError(what, { place: this.text.place(this.line) });
  }
}
