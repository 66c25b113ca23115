import { isAscii } from 'node:buffer';
import { isOfKind } from '../../join/joinTypes';
import { keyLabel } from '../../join/keys';
import type { GroupQuery, Range } from '../../join/run';
import type { Shuffled } from '../runJob';
import type { SegmentReader } from '../segment';
import { pagedStretches } from './rowIndex';

/** A group's rank in a list is one of these, or its size. Higher ranks come first. */
const [UNLISTED, LISTED, EXACT] = [-1, 0, Infinity];

const fold = (text: string): string => text.normalize('NFC').toLowerCase();

export interface GroupList {
  total: number;
  page(range: Range): number[];
  /** Where a group stands, or -1. */
  positionOf(group: number): number;
}

/**
 * The groups that a query lists. A key that equals the search comes first.
 * It keeps only how many groups of each rank each segment has, and ranks a segment again to page it.
 */
export function listGroups({ groups, keyColumns }: Shuffled, query: GroupQuery): GroupList {
  const { segments, firstGroups } = groups;
  let last: { segment: number; ranks: Float64Array } | undefined;
  const ranksOf = (segment: number): Float64Array => {
    if (last?.segment !== segment) last = { segment, ranks: rank(groups.read(segment), query, keyColumns.left.length) };
    return last.ranks;
  };
  const listsAll = !query.kind && query.search.trim() === '' && query.order === 'reducer';
  const stretches = segments
    .flatMap(({ groups: all }, segment) =>
      [...(listsAll ? [[LISTED, all] as const] : countRanks(ranksOf(segment)))].map(([rank, count]) => ({
        rank,
        segment,
        count,
      })),
    )
    .sort((a, b) => b.rank - a.rank || a.segment - b.segment);

  function* groupsOf(stretch: number, from: number): Generator<number> {
    const { rank, segment } = stretches[stretch]!;
    const ranks = ranksOf(segment);
    for (let at = -1, seen = 0; (at = ranks.indexOf(rank, at + 1)) >= 0;)
      if (seen++ >= from) yield firstGroups[segment]! + at;
  }
  const { total, before, page } = pagedStretches(
    stretches.map(({ count }) => count),
    groupsOf,
  );
  const positionOf = (group: number): number => {
    const segment = groups.segmentOf(group);
    const own = ranksOf(segment)[group - firstGroups[segment]!];
    const stretch = stretches.findIndex((one) => one.segment === segment && one.rank === own);
    return stretch < 0 ? -1 : before[stretch]! + [...groupsOf(stretch, 0)].indexOf(group);
  };
  return { total, page, positionOf };
}

function countRanks(ranks: Float64Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (let start = 0, end = 0; start < ranks.length; start = end) {
    const rank = ranks[start]!;
    while (end < ranks.length && ranks[end] === rank) end++;
    if (rank !== UNLISTED) counts.set(rank, (counts.get(rank) ?? 0) + end - start);
  }
  return counts;
}

function rank(reader: SegmentReader, { kind, search, order }: GroupQuery, partCount: number): Float64Array {
  const ranks = new Float64Array(reader.segment.groups);
  const wanted = fold(search.trim());
  if (wanted !== '') findText(reader, wanted, partCount, ranks.fill(UNLISTED));
  for (let group = 0; group < ranks.length; group++) {
    if (ranks[group] === UNLISTED) continue;
    const size = reader.size(group);
    if (kind && !isOfKind(size, kind)) ranks[group] = UNLISTED;
    else if (order === 'size' && ranks[group] !== EXACT) ranks[group] = size.left + size.right;
  }
  return ranks;
}

/** Lists the groups whose label holds the wanted text. */
function findText(reader: SegmentReader, wanted: string, partCount: number, ranks: Float64Array): void {
  const { bytes, bounds } = reader.keys;
  const maySpanParts = partCount > 1 && (wanted.includes('·') || /\p{Cc}/u.test(wanted));
  if (maySpanParts || !isAscii(bytes)) {
    for (let group = 0; group < ranks.length; group++) {
      const label = fold(keyLabel(reader.key(group), partCount));
      if (label.includes(wanted)) ranks[group] = label === wanted ? EXACT : LISTED;
    }
    return;
  }
  // Folding ASCII moves no byte, so all the keys can be searched as one text.
  const text = bytes.toString('latin1').toLowerCase();
  for (let group = 0, at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, bounds[++group])) {
    while (bounds[group + 1]! <= at) group++;
    if (at + wanted.length > bounds[group + 1]!) continue;
    ranks[group] = bounds[group + 1]! - bounds[group]! === wanted.length ? EXACT : LISTED;
  }
}
