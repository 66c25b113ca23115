import { findColumn, type KeyedTables } from '../../src/join/columns/columns';
import type { ColumnRef } from '../../src/join/description';
import type { Cell } from '../../src/join/keys/keys';
import type { SourceRecord } from '../../src/join/run/run';
import type { Side } from '../../src/join/sides';

/** A chip has no room for more. */
const MOST_COLUMNS = 3;

const isBlank = (cell: Cell | undefined): boolean => !cell || /^\s*(\\N)?\s*$/.test(cell);

/** A name is easier to keep in mind than a code, and a code than a number. */
function readability(cell: Cell | undefined): number {
  if (isBlank(cell)) return 0;
  if (/\p{L}\p{Ll}|\p{Lo}/u.test(cell!) && !/[@/]/.test(cell!)) return 3;
  return /\p{L}{2}/u.test(cell!) ? 2 : 1;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const byScores = (a: number[], b: number[]): number => a.map((score, n) => b[n]! - score).find(Boolean) ?? 0;

/**
 * The column that best tells one side's records from the others in their groups, unless the user has chosen one.
 * Another is added only where records that differ would still look alike, or look empty.
 */
export function tellingColumns(
  { tables, keyColumns, comparisons = [] }: KeyedTables,
  side: Side,
  groups: SourceRecord[][],
  choice?: ColumnRef,
): number[] {
  const { columns } = tables[side];
  const chosen = choice === undefined ? undefined : findColumn(columns, choice);
  if (chosen !== undefined) return [chosen];

  const records = groups.flat();
  const looks = (some: SourceRecord[], shown: number[]): number =>
    new Set(some.map(({ cells }) => JSON.stringify(shown.map((column) => cells[column])))).size;
  const merit = (shown: number[]): number =>
    sum(groups.map((group) => looks(group, shown))) +
    records.filter(({ cells }) => shown.some((column) => !isBlank(cells[column]))).length;

  // A first column of serial numbers names its records, which a word that several of them share does not.
  const isUnique = (column: number): boolean => looks(records, [column]) === records.length;
  const isNumbered = isUnique(0) && records.every(({ cells }) => /^\d+$/.test(cells[0] ?? ''));

  const others = [...columns.keys()].filter((column) => !keyColumns[side].includes(column));
  // A compared value is on the axis already.
  const uncompared = others.filter((column) => !comparisons.some((part) => part[side] === column));
  const candidates = uncompared.length > 0 ? uncompared : others;
  const shown: number[] = [];
  while (shown.length < Math.min(MOST_COLUMNS, candidates.length)) {
    const scored = candidates.map((column) => ({
      column,
      scores: [
        merit([...shown, column]),
        Number(isNumbered && !keyColumns[side].includes(0) && isUnique(column)),
        sum(records.map(({ cells }) => readability(cells[column]))),
        looks(records, [column]),
      ],
    }));
    const { column, scores } = scored.reduce((best, next) => (byScores(next.scores, best.scores) < 0 ? next : best));
    if (shown.length > 0 && scores[0] === merit(shown)) break;
    shown.push(column);
  }
  return shown.sort((a, b) => a - b);
}
