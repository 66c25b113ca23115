import { both } from '../sides';
import { narrowed } from './overview';
import { rowKindOf, type JoinType, type Pairing } from '../joinTypes';
import type { GroupDetail, GroupQuery, Page, Range, ResultRow, Run } from './run';
import type { Snapshot } from './snapshot';
import { strategyOf } from '../strategies/strategies';
import { isRefusal } from '../strategies/strategyReport';
import { message } from '../../messages';
import { listOf, viewOf } from './snapshotLists';

const page = <T>(all: T[], { offset, limit }: Range): Page<T> => ({
  total: all.length,
  items: all.slice(offset, offset + limit),
});

/** Serves what the engine answered when the snapshot was taken. It joins nothing itself. */
export function snapshotRun({ summary, overview, groups, reports }: Snapshot): Run {
  const under = (type: JoinType): GroupDetail[] =>
    groups.map(({ byType, ...group }) => ({ ...group, ...byType[type] }));

  const list = (query: GroupQuery) => listOf(under('full'), summary, query);

  return {
    summary: async () => summary,
    overview: async (span) => narrowed(overview, span),
    groups: async (query, range) => page(list(query), range),
    positionOf: async (query, key) => list(query).findIndex((group) => group.key === key),
    groupDetails: async (keys, { type }) => under(type).filter(({ key }) => keys.includes(key)),
    async groupRows(key, { type }, range) {
      const group = under(type).find((each) => each.key === key);
      return group ? page(group.output, range).items.map((row) => ({ ...row, records: recordsIn(group, row) })) : [];
    },
    async strategyReport({ keys = [], ...query }) {
      const [strategy, answer] = [strategyOf(query), reports[query.type]];
      if (strategy !== answer.strategy) return { strategy, refused: { message: message('strategyNotInPage') } };
      return isRefusal(answer) ? answer : { ...answer, trace: answer.trace.filter(({ key }) => keys.includes(key)) };
    },
    cancelReports: async () => undefined,
    rows: async (query, range) => page(viewOf(under(query.type).flatMap(rowsOf), summary, query), range),
  };
}

const recordsIn = (group: GroupDetail, row: Pairing) =>
  both((side) => (row[side] === null ? null : group.records[side][row[side]]!));

function rowsOf(group: GroupDetail): ResultRow[] {
  return group.output.map((row) => ({
    key: group.key,
    group: group.index,
    kind: rowKindOf(group, row),
    changedIn: group.changedIn,
    cells: row.cells,
    sources: recordsIn(group, row),
  }));
}
