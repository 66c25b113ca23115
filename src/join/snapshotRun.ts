import { both } from './sides';
import { isOfKind, rowKindOf, type JoinType } from './joinTypes';
import { keyLabel } from './keys';
import { narrowed } from './overview';
import type { GroupDetail, GroupQuery, Page, Range, ResultRow, Run } from './run';
import type { Snapshot } from './snapshot';
import { strategyOf } from './strategies';
import { isRefusal } from './strategyReport';
import { message } from '../messages';

const page = <T>(all: T[], { offset, limit }: Range): Page<T> => ({
  total: all.length,
  items: all.slice(offset, offset + limit),
});

/** Serves what the engine answered when the snapshot was taken. It joins nothing itself. */
export function snapshotRun({ summary, overview, groups, reports }: Snapshot): Run {
  const under = (type: JoinType): GroupDetail[] =>
    groups.map(({ byType, ...group }) => ({ ...group, ...byType[type] }));

  const list = ({ kind, search, order }: GroupQuery): GroupDetail[] => {
    const wanted = search.trim().normalize('NFC').toLowerCase();
    const label = ({ key }: GroupDetail): string => keyLabel(key, summary.keyColumns.left.length).toLowerCase();
    const isExact = (group: GroupDetail): number => Number(wanted !== '' && label(group) === wanted);
    const size = ({ left, right }: GroupDetail): number => (order === 'size' ? left + right : 0);
    return under('full')
      .filter((group) => !kind || isOfKind(group, kind))
      .filter((group) => label(group).includes(wanted))
      .sort((a, b) => isExact(b) - isExact(a) || size(b) - size(a));
  };

  return {
    summary: async () => summary,
    overview: async (span) => narrowed(overview, span),
    groups: async (query, range) => page(list(query), range),
    positionOf: async (query, key) => list(query).findIndex((group) => group.key === key),
    groupDetails: async (keys, { type }) => under(type).filter(({ key }) => keys.includes(key)),
    async strategyReport({ keys = [], ...query }) {
      const [strategy, answer] = [strategyOf(query), reports[query.type]];
      if (strategy !== answer.strategy) return { strategy, refused: { message: message('strategyNotInPage') } };
      return isRefusal(answer) ? answer : { ...answer, trace: answer.trace.filter(({ key }) => keys.includes(key)) };
    },
    cancelReports: async () => undefined,
    async rows({ type, kind, key }, range) {
      const rows = under(type).flatMap(rowsOf);
      return page(
        rows.filter((row) => (kind ?? row.kind) === row.kind && (key ?? row.key) === row.key),
        range,
      );
    },
  };
}

function rowsOf(group: GroupDetail): ResultRow[] {
  return group.output.map((row) => ({
    key: group.key,
    group: group.index,
    kind: rowKindOf(group, row),
    cells: row.cells,
    sources: both((side) => (row[side] === null ? null : group.records[side][row[side]]!)),
  }));
}
