import { isAscii } from 'node:buffer';
import { setTimeout as delay } from 'node:timers/promises';
import { keyLabel } from '../../../join/keys/keys';
import type { Found } from '../../../join/run/run';
import { CLOSENESS, closenessOfKey, foundIn } from '../../../join/run/search';
import type { Segment, SegmentReader } from '../../intermediate/segment';
import { pause, type Task } from '../../runtime/task';
import type { CellHits } from '../../tasks/browse';
import type { Shuffled } from '../shuffled';

/** For each segment, if it has any. */
export type Hits = (CellHits | undefined)[];

/** The threads would take the cores that draw the hits by key, and the next keystroke may make their work needless. */
const TYPING_PAUSE_MS = 200;

/** Reads every record, on all threads. */
export async function searchCells({ workspace, groups }: Shuffled, wanted: string, task: Task): Promise<Hits> {
  if (workspace.budget.threads > 1) await delay(TYPING_PAUSE_MS);
  await pause(task);
  const hits: Hits = [];
  const search = (segment: Segment) => workspace.perform('searchCells', { segment, wanted });
  for await (const [found] of workspace.inOrder(groups.segments, search)) {
    hits.push(found);
    await pause(task);
  }
  return hits;
}

/** The cell that a group was found by, unless it was found by its key. */
export function foundBy(
  { groups, keyColumns }: Shuffled,
  hits: Hits,
  group: number,
  wanted: string,
): Found | undefined {
  const segment = groups.segmentOf(group);
  const record = hits[segment]?.records[group - groups.firstGroups[segment]!];
  const label = keyLabel(groups.key(group), keyColumns.left.length);
  if (record === undefined || closenessOfKey(label, wanted) !== CLOSENESS.none) return undefined;
  const { left } = groups.size(group);
  const side = record < left ? 'left' : 'right';
  return foundIn(side, groups.cells(group, side, side === 'left' ? record : record - left), wanted);
}

/** Finds the groups whose label holds the wanted text, in order. */
export function searchKeys(
  reader: SegmentReader,
  wanted: string,
  partCount: number,
  found: (group: number, closeness: number) => void,
): void {
  const { bytes, bounds } = reader.keys;
  const maySpanParts = partCount > 1 && (wanted.includes('·') || /\p{Cc}/u.test(wanted));
  if (maySpanParts || !isAscii(bytes)) {
    for (let group = 0; group < reader.segment.groups; group++) {
      const closeness = closenessOfKey(keyLabel(reader.key(group), partCount), wanted);
      if (closeness !== CLOSENESS.none) found(group, closeness);
    }
    return;
  }
  // Folding ASCII moves no byte, so all the keys can be searched as one text.
  const text = /[a-z]/.test(wanted) ? bytes.toString('latin1').toLowerCase() : bytes.toString('latin1');
  for (let group = 0, at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, bounds[++group])) {
    group = groupAt(bounds, at, group);
    const isWhole = bounds[group + 1]! - bounds[group]! === wanted.length;
    if (at + wanted.length <= bounds[group + 1]!) found(group, isWhole ? CLOSENESS.key : CLOSENESS.inKey);
  }
}

/** The group whose key has the byte at an offset. It is `from` or a later one. */
function groupAt(bounds: Uint32Array, offset: number, from: number): number {
  let group = from;
  while (bounds[group + 1]! <= offset) group++;
  return group;
}
