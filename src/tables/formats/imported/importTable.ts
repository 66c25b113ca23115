import type { Cell } from '../../../join/keys/keys';
import { MIB } from '../../../join/limits';
import { SCHEMA_FILE } from '../../storage/inputFiles';
import { partName, type Piece } from '../../output/outputFile';
import type { Schema } from '../../../join/columns/columns';
import { formatSchema } from './schema';

/** Parts that hold line breaks are not split, so their size is what shares the work among mappers. */
const PART_LENGTH = 64 * MIB;

/** Also text that would pass for a NULL, a blank row or a byte-order mark. */
const NEEDS_QUOTES = /[",\r\n]|^(\\N|[ \t]*)$|^\ufeff/;

/** Writes rows as an imported folder, and keeps account of what it wrote. */
export class TableImport {
  rows = 0;
  parts = 1;
  hasLineBreaks = false;

  constructor(private readonly table: Schema) {}

  async *pieces(batches: AsyncIterable<Cell[][]>): AsyncGenerator<Piece> {
    let length = 0;
    yield [partName('m', 0), ''];
    for await (const rows of batches) {
      if (length >= PART_LENGTH) [length, this.parts] = [0, this.parts + 1];
      const text = rows.map((row) => `${row.map(this.spelled).join(',')}\n`).join('');
      this.rows += rows.length;
      length += text.length;
      yield [partName('m', this.parts - 1), text];
    }
    const { columns, hasHeader: hasNames, types } = this.table;
    yield [SCHEMA_FILE, formatSchema({ columns, hasNames, hasLineBreaks: this.hasLineBreaks, types })];
    yield ['_SUCCESS', ''];
  }

  private readonly spelled = (cell: Cell): string => {
    if (cell === null || !NEEDS_QUOTES.test(cell)) return cell ?? '\\N';
    this.hasLineBreaks ||= /[\r\n]/.test(cell);
    return `"${cell.replaceAll('"', '""')}"`;
  };
}
