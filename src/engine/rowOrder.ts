import { SIDES, type ResultOptions } from '../join/description';
import { isMatched, nthPairing, rowCount, type Pairing, type Rule } from '../join/joinTypes';
import type { KeyGroups } from './keyGroups';

/** One result row: a group, and which of its records are in the row. */
export interface RowSource extends Pairing {
  group: number;
}

/** A result as a sequence of stretches of rows. Writing walks it; paging searches it. */
export interface RowOrder {
  stretches: number;
  length(stretch: number): number;
  row(stretch: number, n: number): RowSource;
}

/** One stretch for each group, in the order that the reducers take them. */
export function keyOrder(groups: KeyGroups, rule: Rule, [start, end] = [0, groups.count]): RowOrder {
  return {
    stretches: end - start,
    length: (stretch) => rowCount(rule, groups.size(start + stretch)),
    row(stretch, n) {
      const group = start + stretch;
      const { left, right } = nthPairing(rule, groups.size(group), n);
      return { group, left, right };
    },
  };
}

/** One stretch for each left record in input order, and then one for each right record. */
export function inputOrder(groups: KeyGroups, rule: Rule): RowOrder {
  const recordsOf = (side: string): number =>
    groups.outputs.reduce((sum, output) => sum + (output.side === side ? output.sorted.length : 0), 0);
  const leftRecords = recordsOf('left');
  const stretches = leftRecords + recordsOf('right');
  const groupOf = new Uint32Array(stretches);
  const placeInGroup = new Uint32Array(stretches);
  for (let group = 0; group < groups.count; group++) {
    const size = groups.size(group);
    for (const side of SIDES) {
      for (let n = 0; n < size[side]; n++) {
        const stretch = groups.origin(groups.position(group, side, n)).row + (side === 'right' ? leftRecords : 0);
        groupOf[stretch] = group;
        placeInGroup[stretch] = n;
      }
    }
  }

  /** The group as one left record sees it: itself and all its partners. */
  const seenFromLeft = (stretch: number) => {
    const size = groups.size(groupOf[stretch]!);
    return { left: 1, right: isMatched(size) ? size.right : 0, keyless: false };
  };
  return {
    stretches,
    length(stretch) {
      if (stretch < leftRecords) return rowCount(rule, seenFromLeft(stretch));
      return rule.unmatched.right && !isMatched(groups.size(groupOf[stretch]!)) ? 1 : 0;
    },
    row(stretch, n) {
      const group = groupOf[stretch]!;
      const record = placeInGroup[stretch]!;
      if (stretch >= leftRecords) return { group, left: null, right: record };
      return { group, left: record, right: nthPairing(rule, seenFromLeft(stretch), n).right };
    },
  };
}

export function rowOrder(groups: KeyGroups, rule: Rule, order: ResultOptions['order']): RowOrder {
  return order === 'key' ? keyOrder(groups, rule) : inputOrder(groups, rule);
}
