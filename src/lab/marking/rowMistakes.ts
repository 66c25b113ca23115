// The mistakes that show in the rows alone, and so in the output of any program.
import { foldName } from '../../join/columns/columns';
import { isMatched, RULES } from '../../join/joinTypes';
import type { Cell } from '../../join/keys/keys';
import { both, opposite, SIDES, type Both, type Side } from '../../join/sides';
import type { MarkedRow, Mistake } from '../attempt';
import type { Exercise, WantedGroup } from '../exercise';
import { groupsByCell, plain, plainRow, type Comparison } from './compare';

/** How one group differs from what was wanted. */
interface Difference {
  index: number;
  /** Left out for the rows that belong to no group. */
  group?: WantedGroup;
  missing: Cell[][];
  extra: Cell[][];
}

const wrongOnes = (rows: MarkedRow[]): Cell[][] => rows.filter(({ isWrong }) => isWrong).map(({ cells }) => cells);
const inAnyOrder = (cells: Cell[]): string => JSON.stringify(cells.map(plain).sort());

/** The mistake behind each wrong group, where one can be named. */
export function rowMistakes(exercise: Exercise, { groups, got }: Comparison): (Mistake | undefined)[] {
  if (groups.every(({ isRight }) => isRight)) return [];
  const diagnosis = new Diagnosis(exercise);
  return groups.map(({ wanted, got: own }, index) => {
    const [missing, extra] = [wrongOnes(wanted), wrongOnes(own)];
    if (missing.length + extra.length === 0) return undefined;
    return got.length === 0
      ? { kind: 'noRows' }
      : diagnosis.of({ index, group: exercise.groups[index], missing, extra });
  });
}

class Diagnosis {
  private readonly headings: Set<string>;
  private readonly groupsWith: Map<string, Set<number>>;
  /** The places in a row of each side's own cells, apart from the key. */
  private readonly places: Both<number[]>;

  constructor(private readonly exercise: Exercise) {
    const { tables, columns, keyColumns } = exercise;
    this.headings = new Set(
      SIDES.flatMap((side) => (tables[side].hasHeader ? tables[side].columns.map(foldName) : [])),
    );
    this.groupsWith = groupsByCell(exercise);
    this.places = both((side) =>
      columns.flatMap(({ side: own, index, indicator }, place) =>
        own === side && !indicator && !keyColumns[side].includes(index) ? place : [],
      ),
    );
  }

  of(difference: Difference): Mistake | undefined {
    const { group, extra } = difference;
    if (extra.some((row) => this.isHeader(row))) return { kind: 'header' };
    const layout = this.ofLayout(difference);
    if (layout || !group) return layout;
    if (extra.some((row) => this.borrows(row, difference.index))) return { kind: 'leftover' };
    return isMatched(group) ? this.ofMatched(group, difference) : this.ofUnmatched(group, difference);
  }

  private isHeader(row: Cell[]): boolean {
    const texts = row.map(plain).filter(Boolean);
    return texts.length > 0 && texts.every((text) => this.headings.has(foldName(text)));
  }

  /** Whether it has a cell that only other groups hold. */
  private borrows(row: Cell[], group: number): boolean {
    return row.some((cell) => this.groupsWith.get(plain(cell))?.has(group) === false);
  }

  private lacks(row: Cell[], side: Side): boolean {
    return this.places[side].length > 0 && this.places[side].every((place) => plain(row[place]) === '');
  }

  /** Padding that is spelt wrongly, such as Python's `None`, is still no record's. */
  private isPadded(row: Cell[], side: Side): boolean {
    return this.places[side].length > 0 && this.places[side].every((place) => !this.groupsWith.has(plain(row[place])));
  }

  private ofLayout({ group, missing, extra }: Difference): Mistake | undefined {
    const [row] = extra;
    if (!row) return undefined;
    const width = this.exercise.columns.length;
    const isUnpadded = row.length < width && group && !isMatched(group) && missing.length > 0;
    if (row.length !== width) return { kind: isUnpadded ? 'padding' : 'columns' };
    const cells = inAnyOrder(row);
    const meant = missing.find((wanted) => inAnyOrder(wanted) === cells && plainRow(wanted) !== plainRow(row));
    if (!meant) return undefined;
    const { left, right } = both((side) => this.places[side][0]);
    if (left === undefined || right === undefined) return { kind: 'columns' };
    const placeInRow = (place: number): number => row.map(plain).lastIndexOf(plain(meant[place]));
    return { kind: placeInRow(left) < placeInRow(right) === left < right ? 'columns' : 'swapped' };
  }

  private ofMatched({ rows }: WantedGroup, { missing, extra }: Difference): Mistake | undefined {
    if (rows.length === 0) return { kind: 'keptMatched' };
    if (extra.length === 0) return { kind: missing.length < rows.length ? 'oneRow' : 'noPairs' };
    if (extra.some((row) => SIDES.some((side) => this.lacks(row, side)))) return { kind: 'notPaired' };
    const wanted = new Set(rows.map(plainRow));
    return missing.length === 0 && extra.every((row) => wanted.has(plainRow(row))) ? { kind: 'repeated' } : undefined;
  }

  private ofUnmatched(group: WantedGroup, { missing, extra }: Difference): Mistake | undefined {
    const { type, files } = this.exercise;
    const kept = RULES[type].unmatched;
    const present = SIDES.filter((side) => group[side] > 0);
    const isPair = (row: Cell[]): boolean => !SIDES.some((side) => this.isPadded(row, side));
    if (present.length === 2 && extra.some(isPair)) return { kind: 'emptyKeys' };
    const sideOf = (row: Cell[]): Side => present.find((side) => this.isPadded(row, opposite(side))) ?? present[0]!;
    if (extra.length === 0) {
      const isPartly = present.length === 1 && missing.length < group.rows.length;
      return isPartly ? { kind: 'oneRow' } : { kind: 'unmatchedMissing', file: files[sideOf(missing[0]!)] };
    }
    const side = sideOf(extra[0]!);
    if (!kept[side]) return { kind: 'unmatchedKept', file: files[side] };
    return { kind: missing.length > 0 ? 'padding' : 'repeated' };
  }
}
