// Sums come from the segments' own counts, and only a segment that may hold a large group is read.
// So the work is bounded, however many groups there are.
import { aloneIn, isMatched, ROW_KINDS, rowCount, RULES, type GroupSize, type RowKind } from '../../join/joinTypes';
import type { Key } from '../../join/keys/keys';
import { recordsIn, sumByKind, type Lots, type Overview, type Span, type Tile } from '../../join/run/overview';
import type { Segment } from '../intermediate/segment';
import type { KeyGroups } from './keyGroups';

export const MOST_TILES = 400;
/** A group with a smaller share of the records would be a speck. */
const LEAST_SHARE = 1 / 4000;

export function overviewOf(groups: KeyGroups, span: Span = { from: 0, to: groups.reducers }): Overview {
  const { segments } = groups;
  const byTask = Array.from({ length: span.to - span.from }, (): number[] => []);
  segments.forEach((segment, index) => byTask[groups.reducerOf(segment) - span.from]?.push(index));
  const tiles = largestGroups(groups, byTask.flat());
  return {
    span,
    tasks: byTask.map((own) => sumByKind(own.map((index) => lotsOf(segments[index]!)))),
    tiles,
    others: byTask.length === 1 ? firstOthers(groups, byTask[0]!, tiles) : {},
  };
}

function lotsOf({ census: { groups }, volume, records }: Segment): Lots {
  const { pairs, matchedLeft, leftOnly, rightOnly } = volume;
  return {
    matched: { groups: groups.matched, left: matchedLeft, right: records.right - rightOnly, pairs },
    leftOnly: { groups: groups.leftOnly, left: leftOnly, right: 0, pairs: 0 },
    rightOnly: { groups: groups.rightOnly, left: 0, right: rightOnly, pairs: 0 },
  };
}

/** The records with no key are one group, but those of each side have a fate of their own. So have compared ones. */
function partsOf(size: GroupSize): Omit<Tile, 'task' | 'group'>[] {
  const { left, right, changedIn } = size;
  const partnered = changedIn ? { left, right, pairs: rowCount(RULES.inner, size) } : size.partnered;
  const parts = [
    { kind: 'matched', ...(partnered ?? (isMatched(size) ? { left, right } : { left: 0, right: 0 })) },
    { kind: 'leftOnly', left: aloneIn(size, 'left'), right: 0 },
    { kind: 'rightOnly', left: 0, right: aloneIn(size, 'right') },
  ] as const;
  return parts.filter((part) => recordsIn(part) > 0);
}

function largestGroups(groups: KeyGroups, indexes: number[]): Tile[] {
  const { segments, firstGroups } = groups;
  const records = indexes.reduce((sum, index) => sum + recordsIn(segments[index]!.records), 0);
  const least = records * LEAST_SHARE;
  const found: Tile[] = [];
  for (const index of indexes.filter((each) => segments[each]!.census.mostRecords >= least)) {
    const reader = groups.read(index);
    const { sizes, segment } = reader;
    for (let n = 0; n < segment.groups; n++) {
      if (sizes[2 * n]! + sizes[2 * n + 1]! < least) continue;
      const place = { task: groups.reducerOf(segment), group: firstGroups[index]! + n };
      for (const part of partsOf(reader.size(n))) found.push({ ...part, ...place });
    }
  }
  const largestFirst = (a: Tile, b: Tile): number => recordsIn(b) - recordsIn(a) || a.group - b.group;
  return (
    found
      .sort(largestFirst)
      .slice(0, MOST_TILES)
      // In this order, each segment's keys are loaded once.
      .sort((a, b) => a.group - b.group)
      .map((tile) => ({ ...tile, key: groups.key(tile.group) }))
      .sort(largestFirst)
  );
}

function firstOthers(groups: KeyGroups, indexes: number[], tiles: Tile[]): Overview['others'] {
  const tiled = new Set(tiles.map(({ group }) => group));
  function firstOf(kind: RowKind): Key | undefined {
    for (const index of indexes.filter((each) => groups.segments[each]!.census.groups[kind] > 0)) {
      for (let group = groups.firstGroups[index]!; group < groups.firstGroups[index + 1]!; group++) {
        if (!tiled.has(group) && partsOf(groups.size(group)).some((part) => part.kind === kind))
          return groups.key(group);
      }
    }
    return undefined;
  }
  return Object.fromEntries(ROW_KINDS.map((kind) => [kind, firstOf(kind)]));
}
