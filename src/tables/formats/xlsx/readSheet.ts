import { TEXT, type ColumnType } from '../../../join/columns/columnTypes';
import { LIMITS } from '../../../join/limits';
import { JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import { explainDamage } from '../../storage/fileErrors';
import type { RowChunk } from '../../packRows';
import type { Attributes } from './archive';
import { BOOLEAN, DOUBLE, momentType } from '../../typing/typeSurvey';
import { TextGatherer } from './cellText';
import { readPlainNumber, type SheetValue } from './numberFormats';
import { columnOf } from './references';
import { withoutMidnight } from './serials';
import type { Sheet, Workbook } from './workbook';

/** A row with something in it. Its empty cells are holes. */
export interface SheetRow {
  line: number;
  cells: (string | undefined)[];
  types: (ColumnType | undefined)[];
}

function valueOf(workbook: Workbook, { t: type = 'n', s: id = '0' }: Attributes, stored: string): SheetValue {
  const style = workbook.styles[Number(id)];
  if (stored === '') return { text: '', type: TEXT };
  if (type === 'n') {
    if (workbook.hasLostStyles && id !== '0') throw new RangeError(`styles[${id}]`);
    return (style?.readNumber ?? readPlainNumber)(stored);
  }
  if (type === 'b') {
    const text = stored === '0' || stored === 'false' ? 'FALSE' : 'TRUE';
    return { text: style?.mark === 'verbatim' ? text.toLowerCase() : text, type: BOOLEAN };
  }
  if (type === 'd') return { text: withoutMidnight(stored), type: momentType(withoutMidnight(stored)) };
  return { text: type === 's' ? workbook.strings.at(Number(stored)) : stored, type: TEXT };
}

/** What a sheet holds besides values. */
export interface SheetNotes {
  onMerge(reference: string): void;
  onUncalculated(line: number, column: number): void;
}

export async function* readSheet(
  workbook: Workbook,
  sheet: Sheet,
  notes?: SheetNotes,
): AsyncGenerator<RowChunk<SheetRow>> {
  const rows: SheetRow[] = [];
  const gatherer = new TextGatherer();
  let row: SheetRow = { line: 0, cells: [], types: [] };
  let isBlank = true;
  let cell: Attributes = {};
  let column = -1;
  let isFormula = false;

  const endCell = (): void => {
    const stored = gatherer.take();
    // A formula whose result is empty text says that it is text.
    if (isFormula && stored === '' && cell.t !== 'str') notes?.onUncalculated(row.line, column);
    const value = valueOf(workbook, cell, stored);
    // A formula that has taken on the style of Cogroup's own cells still has Excel's 15 digits.
    const { text, type } = isFormula && value.type === DOUBLE ? readPlainNumber(stored) : value;
    isBlank &&= text.trim() === '' && workbook.styles[Number(cell.s)]?.mark !== 'blankRow';
    if (text === '') return;
    if (column >= LIMITS.columns) {
      throw new JoinError(message('tooManyColumns', { file: workbook.name, line: row.line, limit: LIMITS.columns }));
    }
    row.cells[column] = text;
    row.types[column] = type;
  };
  const chunks = workbook.archive.stream(sheet.path, {
    // A row or cell with no reference follows the one before.
    open(element, attributes) {
      if (element === 'row') {
        row = { line: Number(attributes.r ?? row.line + 1), cells: [], types: [] };
        isBlank = true;
        column = -1;
      } else if (element === 'c') {
        cell = attributes;
        isFormula = false;
        column = cell.r ? columnOf(cell.r) : column + 1;
      } else if (element === 'f') isFormula = true;
      else if (element === 'mergeCell') notes?.onMerge(attributes.ref ?? '');
      else gatherer.open(element);
    },
    text: (text) => gatherer.text(text),
    close(element) {
      if (element === 'c') endCell();
      else if (element === 'row' && !isBlank) rows.push(row);
      else gatherer.close(element);
    },
  });
  try {
    for await (const done of chunks) yield { rows: rows.splice(0), done };
  } catch (error) {
    throw explainDamage(error, workbook.name, 'xlsx');
  }
}
