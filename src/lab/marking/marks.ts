import type { Cell } from '../../join/keys/keys';
import { keepFirst, SHOWN, withClippedCells, type MarkedRow, type Marks, type Mistake } from '../attempt';
import type { Exercise } from '../exercise';
import { compare, type Comparison } from './compare';
import { rowMistakes } from './rowMistakes';

/** Marks the output of any program. */
export function markRows(exercise: Exercise, rows: Cell[][]): Marks {
  const comparison = compare(
    exercise,
    rows.map((cells) => ({ cells })),
  );
  return marksOf(exercise, comparison, rowMistakes(exercise, comparison));
}

/** `mistakes` has one for each group, or none. */
export function marksOf(exercise: Exercise, comparison: Comparison, mistakes: (Mistake | undefined)[]): Marks {
  const named = withSidesSwapped(mistakes);
  const all = comparison.groups
    .map((group, index) => ({ ...group, key: exercise.groups[index]?.key, mistake: named[index] }))
    .filter(({ key, isRight }) => key !== undefined || !isRight);
  const wanted = all.flatMap((group) => group.wanted);
  return {
    isRight: all.every(({ isRight }) => isRight),
    groups: keepFirst(all, SHOWN.groups, ({ isRight }) => !isRight).map(({ wanted, got, ...group }) => ({
      ...group,
      wanted: forShow(wanted),
      got: forShow(got),
      counts: { wanted: wanted.length, got: got.length },
    })),
    counts: {
      groups: exercise.groups.length,
      rightGroups: all.filter(({ isRight }) => isRight).length,
      wanted: wanted.length,
      got: comparison.got.length,
      missing: wanted.filter(isWrong).length,
      extra: comparison.got.filter(isWrong).length,
    },
    mistakes: [...new Map(named.flatMap((each) => (each ? [[`${each.kind} ${each.file}`, each]] : []))).values()],
  };
}

const isWrong = (row: MarkedRow): boolean => row.isWrong;

const forShow = (rows: MarkedRow[]): MarkedRow[] =>
  keepFirst(rows, SHOWN.rows, isWrong).map(({ cells, isWrong }) => withClippedCells({ cells, isWrong }));

/**
 * To drop one side's unmatched records and keep the other's is one mistake, not two. And in a swapped row that is
 * mostly NULL, all that shows is that its cells are out of place.
 */
function withSidesSwapped(mistakes: (Mistake | undefined)[]): (Mistake | undefined)[] {
  const kinds = new Set(mistakes.map((each) => each?.kind));
  const halves: Mistake['kind'][] = ['unmatchedMissing', 'unmatchedKept'];
  const signs = [
    ...(halves.every((kind) => kinds.has(kind)) ? halves : []),
    ...(kinds.has('swapped') ? ['columns'] : []),
  ];
  return mistakes.map((each) => (each && signs.includes(each.kind) ? { kind: 'swapped' } : each));
}
