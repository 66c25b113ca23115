// Rows that people add to a table, and that are no records of it. They are kept, since only the user can be sure.
import type { Cell } from '../../join/keys/keys';
import type { Finding, Place } from '../../join/problem';
import { message } from '../../messages';
import { isMissing, isNumber } from './header';

/** How many of a file's last rows are looked at for totals. Notes may stand below them. */
export const LAST_ROWS = 3;
const ROWS_TO_JUDGE = 50;

const TOTAL = /^((grand|sub)?[ -]?totals?|totale|sum|summe|gesamt|[合总總小共]\s*[计計])\s*(\(.*\))?\s*[:：]?$/i;
const UNIT =
  /^([([（].+[)\]）]|[%‰°$€£¥].{0,3}|[kmcµnMG]?(m|g|s|l|L|V|A|W|Wh|Hz|Pa|J|N|B|mol)[²³23]?(\/\w{1,3})?|h|min|pcs|USD|EUR|GBP|CNY|[万萬千]?[元人件个個吨噸米克])$/;

const filled = (cells: (Cell | undefined)[]): string[] => cells.flatMap((cell) => cell?.trim() || []);

/** Its first filled cell, if it is a row of totals. */
export function totalsLabel(cells: (Cell | undefined)[]): string | undefined {
  const [label = '', ...rest] = filled(cells);
  return TOTAL.test(label) && rest.some(isNumber) ? label : undefined;
}

/** The first record, if it has no number in any column of numbers, and names a unit in one. */
export function unitsFindings(file: string, place: Place, rows: string[][]): Finding[] {
  const [first = [], ...below] = rows.slice(0, ROWS_TO_JUDGE);
  const aboveNumbers = first.filter((_, column) => {
    const cells = filled(below.map((row) => row[column])).filter((cell) => !isMissing(cell));
    return cells.length > 0 && cells.every(isNumber);
  });
  const units = filled(aboveNumbers).filter((cell) => !isMissing(cell));
  if (units.some(isNumber) || !units.some((cell) => UNIT.test(cell))) return [];
  const what = message('unitsRow', { file, line: place.line, units });
  return [
    { kind: 'units', severity: 'warning', side: place.side, message: what, count: 1, place, examples: [{ place }] },
  ];
}
