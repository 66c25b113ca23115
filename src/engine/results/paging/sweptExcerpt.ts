import { isMatched, perType, rowCount, RULES, type JoinType, type Pairing } from '../../../join/joinTypes';
import { both, SIDES, type Both } from '../../../join/sides';
import type { KeyGroups } from '../keyGroups';

/** Some of a group's records by their places in it, and the rows that they make, by their places among those. */
export interface Excerpt {
  places: Both<number[]>;
  pairings: Record<JoinType, Pairing[]>;
  /** How many left records with no partner come before them. */
  skipped: number;
}

/**
 * Where records are compared, the first few of one side seldom have the first few of the other for partners. So a group
 * is shown by its early rows, for as long as they need no more than so many records of each side.
 */
export function sweptExcerpt(groups: KeyGroups, group: number, recordsPerSide: number): Excerpt {
  const size = groups.size(group);
  // The records that have nothing to reach back to come first, and one of them is enough.
  const [firstPair] = size.left > recordsPerSide && isMatched(size) ? groups.pairings(group, RULES.inner, 0, 1) : [];
  const skipped = Math.max(0, (firstPair?.left ?? 0) - 1);
  const end = Math.min(rowCount(RULES.full, size), skipped + recordsPerSide ** 2 + recordsPerSide);
  const seen = both(() => new Set<number>());
  const rows: Pairing[] = [];
  for (const row of groups.pairings(group, RULES.full, skipped, end)) {
    if (SIDES.some((side) => row[side] !== null && !seen[side].has(row[side]) && seen[side].size === recordsPerSide))
      break;
    for (const side of SIDES) if (row[side] !== null) seen[side].add(row[side]);
    rows.push(row);
  }

  const places = both((side) => [...seen[side]].sort((a, b) => a - b));
  const full = rows.map((row) => ({
    ...row,
    ...both((side) => (row[side] === null ? null : places[side].indexOf(row[side]))),
  }));
  const pairings = perType((type) => {
    const { matched, unmatched } = RULES[type];
    return full.flatMap((row, n): Pairing | [] => {
      if (row.kind !== 'matched') return unmatched[row.left === null ? 'right' : 'left'] ? row : [];
      if (matched === 'pairs') return row;
      return matched === 'left once' && row.left !== full[n - 1]?.left ? { ...row, right: null } : [];
    });
  });
  return { places, pairings, skipped };
}
