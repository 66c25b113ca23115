import type { ColumnType } from '../../../join/columns/columnTypes';
import { LIMITS } from '../../../join/limits';
import { EXAMPLES_PER_FINDING } from '../../../join/problem';
import { TITLE_ROWS } from '../../shape/header';
import type { HeadRow } from '../../shape/heading';
import { LAST_ROWS } from '../../shape/notRecords';
import { sampleRows } from '../../shape/sample';
import { tooLarge } from '../../storage/byteSource';
import { DOUBLE, TypeSurvey } from '../../typing/typeSurvey';
import { mergeFiller, parseMerge, type Merge } from './merges';
import { readSheet, type SheetNotes, type SheetRow } from './readSheet';
import type { Sheet, Workbook } from './workbook';

/** What one pass tells of a sheet. A cell has its column wherever it stands, so every row counts. */
export class SheetSurvey {
  /** The first rows, without the margin. */
  readonly head: HeadRow[] = [];
  /** The empty columns to the left of the table, which are not part of it. */
  margin = Infinity;
  /** Those with something in them, below the skipped ones. */
  rows = 0;
  lastLine = 0;
  /** With their columns counted from the margin. */
  merges: Merge[] = [];
  readonly uncalculated = { count: 0, first: [] as { line: number; column: number }[] };
  readonly lastRows: SheetRow[] = [];
  private end = 0;
  private cells = 0;
  /** Rows that may turn out to be titles or the header, and so say nothing of the types. */
  private readonly top: SheetRow[] = [];
  private readonly columns: TypeSurvey[] = [];

  private constructor(readonly sheet: Sheet) {
    // With no header, nothing else shows that a first or last column of NULLs is there.
    if (sheet.mark?.header === false) [this.margin, this.end] = [sheet.mark.first, sheet.mark.last + 1];
  }

  static async of(workbook: Workbook, sheet: Sheet, skip: number): Promise<SheetSurvey> {
    const survey = new SheetSurvey(sheet);
    const merges: Merge[] = [];
    const notes: SheetNotes = {
      onMerge(reference) {
        const merge = parseMerge(reference);
        if (merge && merge.top > skip) merges.push(merge);
      },
      onUncalculated(line, column) {
        if (line > skip && survey.uncalculated.count++ < EXAMPLES_PER_FINDING)
          survey.uncalculated.first.push({ line, column });
      },
    };
    for await (const { rows } of readSheet(workbook, sheet, notes)) {
      for (const row of rows) if ((survey.lastLine = row.line) > skip) survey.add(row);
      // Even an empty cell takes a byte.
      if (survey.cells > LIMITS.heldBytes) throw tooLarge(workbook.name);
    }
    if (survey.margin === Infinity) survey.margin = 0;
    const { margin, head } = survey;
    for (const { cells } of head) cells.splice(0, margin);
    survey.merges = merges
      .filter(({ left }) => left >= margin)
      .map((merge) => ({ ...merge, left: merge.left - margin, right: merge.right - margin }));
    head.forEach(mergeFiller(survey.merges));
    for (const row of head) row.cells = Array.from(row.cells, (cell) => cell ?? '');
    return survey;
  }

  get width(): number {
    return Math.max(1, this.end - this.margin);
  }

  /** For when the header is known. */
  typesBelow(line: number): ColumnType[] {
    for (const row of this.top) if (row.line > line) this.addTypes(row);
    return Array.from({ length: this.width }, (_, column) => this.column(this.margin + column).type());
  }

  private add(row: SheetRow): void {
    const { line, cells } = row;
    if (cells.length > 0) this.margin = Math.min(this.margin, cells.findIndex(Boolean));
    this.end = Math.max(this.end, cells.length);
    this.cells += cells.length;
    if (this.lastRows.push(row) > LAST_ROWS) this.lastRows.shift();
    if (this.rows++ < TITLE_ROWS) this.top.push(row);
    else this.addTypes(row);
    if (this.head.length < sampleRows(this.end))
      this.head.push({ line, cells: Array.from(cells, (cell) => cell ?? '') });
  }

  private addTypes({ cells, types }: SheetRow): void {
    types.forEach((type, column) => {
      if (type === DOUBLE) this.column(column).addNumber(Buffer.from(cells[column]!));
      else if (type) this.column(column).add(type);
    });
  }

  private column(index: number): TypeSurvey {
    return (this.columns[index] ??= new TypeSurvey());
  }
}
