import { NO_KEY, type Cell } from '../../join/keys/keys';
import { SIDES } from '../../join/sides';
import type { MarkedRow } from '../attempt';
import { allRecords, groupBy, type Exercise } from '../exercise';

export interface GivenRow {
  cells: Cell[];
  /** The group that it was made from, where that is known. */
  group?: number;
}

export type ComparedRow = GivenRow & MarkedRow;

export interface Comparison {
  /** One for each of the exercise's groups, and a last for the rows that belong to none. */
  groups: { wanted: ComparedRow[]; got: ComparedRow[]; isRight: boolean }[];
  /** In the order that they were given. */
  got: ComparedRow[];
}

const isNull = (cell: Cell): boolean => cell === null || cell === '' || cell === '\\N';
const isNullWord = (cell: Cell): boolean => cell === 'NULL' || cell === 'null';

/** A cell with every spelling of NULL made empty. */
export const plain = (cell: Cell = null): string => (isNull(cell) || isNullWord(cell) ? '' : cell!);
export const plainRow = (cells: Cell[]): string => JSON.stringify(cells.map(plain));

/** Pairs the rows got with the rows wanted, in any order, and gives each that is left over to a group. */
export function compare(exercise: Exercise, rows: GivenRow[]): Comparison {
  const wanted = exercise.groups.map(({ rows }, group) => rows.map((cells) => ({ cells, group, isWrong: true })));
  const got = rows.map(({ cells, group }): ComparedRow => ({ cells, group, isWrong: true }));
  // Two groups may want the same row, so a row goes to its own first.
  pairOff(
    wanted.flat(),
    got.filter(({ group }) => group !== undefined),
    ({ group }) => group,
  );
  pairOff(wanted.flat(), got, () => undefined);

  const homeless = got.filter(({ group }) => group === undefined);
  if (homeless.length > 0) {
    const groupOf = groupFinder(exercise);
    for (const row of homeless) row.group = groupOf(row.cells) ?? wanted.length;
  }
  const gotBy = groupBy(got, ({ group }) => group);
  const groups = [...wanted, []].map((wanted, group) => {
    const got = gotBy.get(group) ?? [];
    return { wanted, got, isRight: ![...wanted, ...got].some(({ isWrong }) => isWrong) };
  });
  return { groups, got };
}

/** The word NULL may stand for a NULL, but where the data holds that very word, nothing else will do. */
function pairOff(wanted: ComparedRow[], got: ComparedRow[], scopeOf: (row: ComparedRow) => number | undefined): void {
  const unpaired = got.filter(({ isWrong }) => isWrong);
  if (unpaired.length === 0) return;
  const idOf = (row: ComparedRow): string => `${scopeOf(row)}${plainRow(row.cells)}`;
  const wordsIn = ({ cells }: ComparedRow): number => cells.filter(isNullWord).length;
  const waiting = new Map<string, ComparedRow[][]>();
  for (const [id, alike] of groupBy(wanted.filter(({ isWrong }) => isWrong).reverse(), idOf)) {
    const spellings = alike.length === 1 ? [alike] : [...groupBy(alike, ({ cells }) => cells.join()).values()];
    waiting.set(
      id,
      spellings.sort((a, b) => wordsIn(b[0]!) - wordsIn(a[0]!)),
    );
  }
  for (const row of unpaired) {
    const fits = ([first]: ComparedRow[]) =>
      first?.cells.every((cell, n) => !isNullWord(cell) || cell === row.cells[n]);
    const partner = waiting.get(idOf(row))?.find(fits)?.pop();
    if (!partner) continue;
    row.isWrong = partner.isWrong = false;
    row.group = partner.group;
  }
}

/** For each text in the inputs, the groups whose records hold it. */
export function groupsByCell(exercise: Exercise): Map<string, Set<number>> {
  const groups = new Map<string, Set<number>>();
  for (const { cells, group } of allRecords(exercise))
    for (const text of cells.map(plain)) if (text) groups.set(text, (groups.get(text) ?? new Set<number>()).add(group));
  return groups;
}

/** A row belongs to the group whose key it has, or else to the only one that has some cell of it. */
function groupFinder(exercise: Exercise): (cells: Cell[]) => number | undefined {
  const { keyColumns, columns, groups } = exercise;
  const keyAt = (cells: Cell[], places: number[]): string => plainRow(places.map((place) => cells[place] ?? null));
  const byKey = new Map(
    allRecords(exercise)
      .filter(({ group }) => groups[group]!.key !== NO_KEY)
      .map(({ side, cells, group }) => [keyAt(cells, keyColumns[side]), group]),
  );
  const keyPlaces = SIDES.map((side) =>
    keyColumns[side].map((index) => columns.findIndex((column) => column.side === side && column.index === index)),
  );
  const byCell = groupsByCell(exercise);
  const keyless = groups.findIndex((group) => group.keyless);
  return (cells) => {
    const keyed = keyPlaces.map((places) => byKey.get(keyAt(cells, places))).find((group) => group !== undefined);
    const holders = cells.flatMap((cell) => byCell.get(plain(cell)) ?? []);
    const [only] = holders.find(({ size }) => size === 1) ?? [];
    return keyed ?? only ?? (holders.some((holder) => holder.has(keyless)) ? keyless : undefined);
  };
}
