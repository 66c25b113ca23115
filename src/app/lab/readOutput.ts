// The rows that another program wrote. An input's reader would not do: it passes over titles and odd rows, which here
// are mistakes. And since the right rows are known, the best way to read a file is the one that finds most of them.
import { CsvError, parse } from 'csv-parse/sync';
import { foldName } from '../../join/columns/columns';
import { JoinError } from '../../join/problem';
import { SIDES } from '../../join/sides';
import { allRecords, LAB_LIMITS, wantedRows, type Exercise } from '../../lab/exercise';
import { plain, plainRow } from '../../lab/marking/compare';
import { message } from '../../messages';
import { readAnswer, textsOf } from './answerFiles';

/** Hadoop puts a tab after the key, whatever separates the cells of the value. */
const DELIMITERS = [[','], ['\t'], [';'], ['|'], ['\x01'], ['\t', ','], [', '], ['\t', ' '], ['\t', ';'], ['\t', '|']];
const LAST_TAB = /\t(?=[\r\n]|$)/g;
const SAMPLE_ROWS = 200;
const MOST_ROWS = 4 * LAB_LIMITS.rows;

interface Dialect {
  delimiter: string[];
  quote: '"' | false;
  /** A row written as Hadoop's key, with an empty value, ends in a tab. */
  dropsLastTab: boolean;
}

const DIALECTS = DELIMITERS.flatMap((delimiter) =>
  [false, true].flatMap((dropsLastTab) => (['"', false] as const).map((quote) => ({ delimiter, quote, dropsLastTab }))),
);

function rowsIn(text: string, dialect: Dialect, most: number): string[][] {
  const { delimiter, quote, dropsLastTab } = dialect;
  try {
    return parse(dropsLastTab ? text.replace(LAST_TAB, '') : text, {
      delimiter,
      quote,
      to: most,
      // Python's `csv` writes the first of these on Windows, unless it is told not to.
      record_delimiter: ['\r\r\n', '\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
    });
  } catch (error) {
    // A quote that is never closed was no quote.
    if (!(error instanceof CsvError) || !quote) throw error;
    return rowsIn(text, { ...dialect, quote: false }, most);
  }
}

export class OutputReader {
  private readonly wanted: Set<string>;
  private readonly cells: Set<string>;
  private readonly headings: Set<string>;

  constructor(private readonly exercise: Exercise) {
    const { tables, columns } = exercise;
    this.wanted = new Set(wantedRows(exercise).map(plainRow));
    this.cells = new Set(allRecords(exercise).flatMap(({ cells }) => cells.map(plain)));
    this.headings = new Set(
      [...columns.map(({ name }) => name), ...SIDES.flatMap((side) => tables[side].columns)].map(foldName),
    );
  }

  async read(file: string): Promise<string[][]> {
    const parts: string[][][] = [];
    for (const bytes of await readAnswer(file, 2 * LAB_LIMITS.bytes)) parts.push(this.rowsOf(await textsOf(bytes)));
    // Spark repeats the header in each part. In only some, it is a row like any other.
    const headed = parts.map(([first]) => first !== undefined && this.isHeader(first));
    const allAreHeaded = headed.every(Boolean);
    return parts.flatMap((rows, n) => (allAreHeaded || (n === 0 && headed[0]) ? rows.slice(1) : rows));
  }

  private rowsOf(texts: string[]): string[][] {
    if (texts[0]!.includes('\0')) throw new JoinError(message('answerUnreadable'));
    const readings = texts.flatMap((text) =>
      DIALECTS.filter((dialect) => mayBe(text, dialect)).map((dialect) => ({ text, dialect })),
    );
    const scored = readings.map(({ text, dialect }) => ({ text, dialect, score: this.score(text, dialect) }));
    const { text, dialect } = scored.reduce((best, reading) => (reading.score > best.score ? reading : best));
    const rows = rowsIn(text, dialect, MOST_ROWS);
    if (rows.length === MOST_ROWS) throw new JoinError(message('answerTooLong'));
    if (isJson(text) && !rows.some((row) => this.wanted.has(plainRow(row))))
      throw new JoinError(message('answerIsJson'));
    // A blank line is a row only where a row can be one NULL.
    return this.wanted.has(plainRow([''])) ? rows : rows.filter((row) => row.length > 1 || row[0] !== '');
  }

  /** Whole rows count for most, but even a wrong answer is made of the inputs' cells. */
  private score(text: string, dialect: Dialect): number {
    const rows = rowsIn(text, dialect, SAMPLE_ROWS);
    const known = rows.flat().filter((cell) => this.cells.has(cell) || this.headings.has(foldName(cell))).length;
    return known + SAMPLE_ROWS * rows.filter((row) => this.wanted.has(plainRow(row))).length;
  }

  /** A student may choose other names, but they are not the data's. */
  private isHeader(row: string[]): boolean {
    const { columns, tables } = this.exercise;
    if (row.length !== columns.length || this.wanted.has(plainRow(row)) || row.some((cell) => !plain(cell)))
      return false;
    const others = row.filter((cell) => !this.headings.has(foldName(cell)));
    const namesAreKnown = SIDES.every((side) => tables[side].hasHeader);
    return (
      others.every((cell) => !this.cells.has(cell) && /^\p{L}/u.test(cell)) &&
      (others.length < row.length || !namesAreKnown)
    );
  }
}

/** An array or an object, or JSON Lines of them. */
function isJson(text: string): boolean {
  const parses = (json: string): boolean => {
    try {
      return JSON.parse(json) instanceof Object;
    } catch {
      return false;
    }
  };
  return [text, ...text.split('\n', 1)].some(parses);
}

/** Leaves out the dialects that would read it no differently from an earlier one. */
function mayBe(text: string, dialect: Dialect): boolean {
  const { delimiter, quote, dropsLastTab } = dialect;
  const isPlainest = delimiter === DELIMITERS[0];
  return (
    (isPlainest || text.includes(delimiter.at(-1)!)) &&
    (quote !== false || text.includes('"')) &&
    (!dropsLastTab || text.search(LAST_TAB) >= 0)
  );
}
