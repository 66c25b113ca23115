import { isOfKind } from '../../../join/joinTypes';
import type { GroupQuery, Range } from '../../../join/run/run';
import { CLOSENESS, wantedBy } from '../../../join/run/search';
import type { EntryRun } from '../../intermediate/entries';
import { pause, type Task } from '../../runtime/task';
import type { Shuffled } from '../shuffled';
import { searchKeys, type Hits } from './groupSearch';
import { mergeRuns, placesOf } from './mergeRuns';
import { pagedStretches } from './rowIndex';

/** A group's rank is its closeness times this, plus its size if that counts. Higher ranks come first. */
const LARGEST_SIZE = 2 ** 34;

const MOST_KEPT = 100_000;

/** The groups of one segment that a query lists, in order, and their ranks. */
interface Listed {
  groups: number[];
  ranks: number[];
}

export interface GroupList {
  total: number;
  page: (range: Range) => number[];
  /** Where a group stands, or -1. */
  positionOf(group: number): number;
}

/** The groups that a query lists. Those that answer its search most closely come first. */
export function listGroups(run: Shuffled, query: GroupQuery, hits: Hits, task: Task): Promise<GroupList> {
  const listedIn = (segment: number): Listed => rank(run, segment, query, hits);
  return query.order === 'key' ? listByKey(run, listedIn, task) : listByRank(run, query, keeping(listedIn), task);
}

/** Of a long list it keeps only how many groups of each rank each segment has, and ranks a segment again to page it. */
async function listByRank(
  { groups }: Shuffled,
  query: GroupQuery,
  listedIn: (segment: number) => Listed,
  task: Task,
): Promise<GroupList> {
  const { segments, firstGroups } = groups;
  const listsAll = !query.kind && wantedBy(query.search) === '' && query.order === 'reducer';
  const stretches: { rank: number; segment: number; count: number }[] = [];
  for (const [segment, { groups: all }] of segments.entries()) {
    const counts = listsAll ? new Map([[0, all]]) : countRanks(listedIn(segment));
    for (const [rank, count] of counts) stretches.push({ rank, segment, count });
    if (!listsAll) await pause(task);
  }
  stretches.sort((a, b) => b.rank - a.rank || a.segment - b.segment);

  function* groupsOf(stretch: number, from: number): Generator<number> {
    const { rank, segment } = stretches[stretch]!;
    const { groups: listed, ranks } = listedIn(segment);
    for (let at = -1, seen = 0; (at = ranks.indexOf(rank, at + 1)) >= 0;)
      if (seen++ >= from) yield firstGroups[segment]! + listed[at]!;
  }
  const { total, before, page } = pagedStretches(
    stretches.map(({ count }) => count),
    groupsOf,
  );
  const positionOf = (group: number): number => {
    const segment = groups.segmentOf(group);
    const { groups: listed, ranks } = listedIn(segment);
    const own = ranks[listed.indexOf(group - firstGroups[segment]!)];
    const stretch = stretches.findIndex((one) => one.segment === segment && one.rank === own);
    return stretch < 0 ? -1 : before[stretch]! + [...groupsOf(stretch, 0)].indexOf(group);
  };
  return { total, page, positionOf };
}

/** Reducers sort keys as bytes, and each only its own, so this order takes a sort of its own. */
async function listByKey(run: Shuffled, listedIn: (segment: number) => Listed, task: Task): Promise<GroupList> {
  const { workspace, groups, keyColumns } = run;
  function sort(segment: number): Promise<EntryRun> {
    const listed = listedIn(segment);
    return workspace.perform('sortGroups', {
      segment: groups.segments[segment]!,
      firstGroup: groups.firstGroups[segment]!,
      partCount: keyColumns.left.length,
      groups: listed.groups,
      closeness: listed.ranks.map((rank) => rank / LARGEST_SIZE),
    });
  }
  async function* runs(): AsyncGenerator<EntryRun> {
    for await (const [sorted] of workspace.inOrder(groups.segments.keys(), sort)) yield sorted;
  }
  const order = await placesOf(mergeRuns(workspace.budget, runs(), task), groups.count);
  return {
    total: order.length,
    page: ({ offset, limit }) => [...order.subarray(offset, offset + limit)],
    positionOf: (group) => order.indexOf(group),
  };
}

/** Keeps the segments last ranked, while they are few. */
function keeping(listedIn: (segment: number) => Listed): (segment: number) => Listed {
  const kept = new Map<number, Listed>();
  let keptGroups = 0;
  return (segment) => {
    let listed = kept.get(segment);
    if (listed) return listed;
    listed = listedIn(segment);
    if ((keptGroups += listed.groups.length) > MOST_KEPT) {
      kept.clear();
      keptGroups = listed.groups.length;
    }
    kept.set(segment, listed);
    return listed;
  };
}

function countRanks({ ranks }: Listed): Map<number, number> {
  const counts = new Map<number, number>();
  for (const rank of ranks) counts.set(rank, (counts.get(rank) ?? 0) + 1);
  return counts;
}

function rank({ groups, keyColumns }: Shuffled, segment: number, query: GroupQuery, hits: Hits): Listed {
  const { kind, search, order } = query;
  const reader = groups.read(segment);
  const listed: Listed = { groups: [], ranks: [] };
  const offer = (group: number, closeness: number): void => {
    const size = reader.size(group);
    if (kind && !isOfKind(size, kind)) return;
    listed.groups.push(group);
    listed.ranks.push(closeness * LARGEST_SIZE + (order === 'size' ? size.left + size.right : 0));
  };
  const wanted = wantedBy(search);
  const closest = hits[segment]?.closeness.slice();
  if (wanted === '') for (let group = 0; group < reader.segment.groups; group++) offer(group, CLOSENESS.none);
  else if (!closest) searchKeys(reader, wanted, keyColumns.left.length, offer);
  else {
    searchKeys(reader, wanted, keyColumns.left.length, (group, closeness) => (closest[group] = closeness));
    closest.forEach((closeness, group) => closeness !== CLOSENESS.none && offer(group, closeness));
  }
  return listed;
}
