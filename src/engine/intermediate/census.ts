import type { RowKind } from '../../join/joinTypes';
import type { GroupCounts, Standing } from '../../kernel/tally';

/** What can be said of a segment's groups without reading them. */
export interface Census {
  groups: Record<RowKind, number>;
  /** No group has more records than this. */
  mostRecords: number;
}

export function censusOf({ matched, unmatched, repeated, records }: GroupCounts, keyless: boolean): Census {
  const most = ({ best }: Standing): number => best[0]?.size ?? 1;
  return {
    groups: keyless
      ? { matched: 0, leftOnly: Math.sign(records.left), rightOnly: Math.sign(records.right) }
      : { matched: matched.count, leftOnly: unmatched.left.count, rightOnly: unmatched.right.count },
    mostRecords: most(repeated.left) + most(repeated.right),
  };
}
