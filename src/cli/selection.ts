import { ColumnNames, type NamedColumn } from '../join/columns/columnNames';
import { twinOf, type KeyedTables, type Schema } from '../join/columns/columns';
import { hasSign } from '../join/keys/comparisons';
import { mirroredPart, type ColumnChoice, type KeyPart, type Step } from '../join/description';
import { both, SIDES, type Both } from '../join/sides';
import { readingsOf } from './signs';

type Chosen = NamedColumn & Pick<ColumnChoice, 'as'>;

/** A comma, unless it is within the quotes of a new name. */
const ITEM = /(?:\sas\s+"(?:[^"]|"")*"|[^,])*/giy;
const RENAMING = /^(?<column>.*?\S)\s+as\s+(?:"(?<quoted>(?:[^"]|"")+)"|(?<plain>(?!.*\sas\s)\S.*?))\s*$/is;

/** The key in the tables' own names, from what was typed after `--on`. */
export function typedKey(tables: Both<Schema>, on: KeyPart[]): KeyPart[] {
  const names = new ColumnNames(tables);
  const known = (part: KeyPart): number => SIDES.filter((side) => names.fitting(part[side], side).length > 0).length;
  const parts = on.map((typed) => {
    const readings = readingsOf(typed);
    // `low<=score` may name the right input's column first.
    const turned = readings.filter((one) => hasSign(one) && known(one) === 0).map(mirroredPart);
    // Failing all else, the reading that comes nearest says which column is missing.
    const part =
      [...readings, ...turned].find((one) => known(one) === 2) ??
      readings.findLast((one) => known(one) === 1) ??
      readings.at(-1)!;
    const own = both((side) => {
      const found = names.find(part[side], side);
      return found ? tables[side].columns[found.index]! : part[side];
    });
    return { ...part, ...own };
  });
  return parts.some(hasSign) ? parts.map((part) => (part.sign ? part : both((side) => part[side]))) : parts;
}

/** The result's columns, from what was typed after `--select`. */
export function typedColumns(keyed: KeyedTables, step: Step, text: string): ColumnChoice[] {
  const { tables } = keyed;
  const names = new ColumnNames(tables, (column) => twinOf(keyed, column, step));
  const chosen = choicesIn(names, itemsOf(text));
  // The result so far has already renamed columns that clashed, though only one of them may be chosen.
  const isNamedAnew = tables.left.joined && (tables.left.hasHeader || tables.right.hasHeader);
  const anew = isNamedAnew ? names.resultNames(chosen) : [];
  return chosen.map(({ side, index, as }, n) => ({ side, column: tables[side].columns[index]!, as: anew[n] ?? as }));
}

/** The columns that `--select` names, before any table is open. */
export const typedRefs = (text: string): string[] =>
  itemsOf(text).map((item) => (RENAMING.exec(item)?.groups!.column ?? item).trim());

function itemsOf(text: string): string[] {
  const items: string[] = [];
  for (let start = 0; start <= text.length; start = ITEM.lastIndex + 1) {
    ITEM.lastIndex = start;
    items.push(ITEM.exec(text)![0]);
  }
  return items;
}

/** A column's name may hold commas, so the longest run of items that names something is taken. */
function choicesIn(names: ColumnNames, items: string[]): Chosen[] {
  const longest = names.inputs
    .flatMap(({ columns }) => columns)
    .reduce((most, name) => Math.max(most, name.split(',').length), 1);
  const chosen: Chosen[] = [];
  for (let start = 0, end; start < items.length; start = end) {
    let found: Chosen[] | undefined;
    for (end = Math.min(items.length, start + longest); end > start; end--) {
      if ((found = meaningOf(names, items.slice(start, end).join(','), end === start + 1))) break;
    }
    if (!found) throw names.unknown(RENAMING.exec(items[start]!)?.groups!.column ?? items[start]!);
    chosen.push(...found);
  }
  return chosen;
}

function meaningOf(names: ColumnNames, text: string, isOneItem: boolean): Chosen[] | undefined {
  const whole = names.find(text);
  if (whole) return [whole];
  const { column, quoted, plain } = RENAMING.exec(text)?.groups ?? {};
  if (column === undefined) return names.all(text);
  const renamed = (isOneItem || !plain?.includes(',')) && names.find(column);
  return renamed ? [{ ...renamed, as: quoted?.replaceAll('""', '"') ?? plain }] : undefined;
}
