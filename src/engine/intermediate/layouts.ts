import type { ResultColumn } from '../../join/columns/columns';
import type { RowChange } from '../../join/diff/changes';
import { opposite, type Side } from '../../join/sides';
import type { CellSource, Layouts } from '../../kernel/rows';

/** The kinds of row that differ in where their cells come from. */
export const LAYOUT = { leftOnly: 0, leftOnce: 1, pair: 2, rightOnly: 3, rightOnce: 4 };

/** In that order: the sides that such a row has, and its indicators, which are data and so the same in every language. */
const KINDS: [sides: Side[], indicators: { match?: string; change?: RowChange }][] = [
  [['left'], { match: 'left only', change: 'removed' }],
  [['left'], { match: 'both', change: 'before' }],
  [['left', 'right'], { match: 'both' }],
  [['right'], { match: 'right only', change: 'added' }],
  [['right'], { change: 'after' }],
];

export function layoutsOf(columns: ResultColumn[]): Layouts {
  const shown = columns.find(({ indicator }) => indicator)?.indicator ?? 'match';
  // Each column has a NULL of its own, so that a missing record's cells are neighbours as a real one's are.
  const constants = [...KINDS.map(([, indicators]) => indicators[shown] ?? null), ...columns.map(() => null)];
  const kinds = KINDS.map(([sides], kind) =>
    columns.map(({ side, index, twin, indicator }, column): CellSource => {
      if (indicator) return { source: 'constants', index: kind };
      if (sides.includes(side)) return { source: side, index };
      return twin === undefined
        ? { source: 'constants', index: KINDS.length + column }
        : { source: opposite(side), index: twin };
    }),
  );
  return { kinds, constants };
}
