import { nthPairing, perType, rowCount, RULES, type JoinType } from '../../src/join/joinTypes';
import type { GroupDetail, RunSummary } from '../../src/join/run/run';

/** A diff's run as the join that it was before its cells were compared, which Compare sets beside the other types. */
export function asJoin(summary: RunSummary, groups: GroupDetail[]): { summary: RunSummary; groups: GroupDetail[] } {
  const { left, right } = summary.sides;
  const rowsOf = (type: JoinType): number => {
    const { matched, unmatched } = RULES[type];
    const alone = (unmatched.left ? left.unmatched : 0) + (unmatched.right ? right.unmatched : 0);
    return alone + (matched === 'nothing' ? 0 : left.matched);
  };
  return { summary: { ...summary, changes: undefined, rows: perType(rowsOf) }, groups: groups.map(uncompared) };
}

function uncompared({ changedIn, ...group }: GroupDetail): GroupDetail {
  if (!changedIn) return group;
  const rows = perType((type) => rowCount(RULES[type], group));
  const pairings = perType((type) => Array.from({ length: rows[type] }, (_, n) => nthPairing(RULES[type], group, n)));
  const cells = [...group.records.left, ...group.records.right].flatMap((record) => record.cells);
  return { ...group, rows, pairings, output: pairings.full.map((pair, index) => ({ ...pair, index, cells })) };
}
