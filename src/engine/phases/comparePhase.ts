import type { Changes } from '../../join/diff/changes';
import { JOIN_TYPES, RULES } from '../../join/joinTypes';
import type { Tally } from '../intermediate/tally';
import { rowsIn, type Segment } from '../intermediate/segment';
import { runningTotals } from '../runtime/search';
import type { OnDone } from '../runtime/task';
import type { Engine } from '../tasks';
import type { CompareTask } from '../tasks/compare';

/**
 * Compares every matched group's two records, on all threads, and notes the outcome in the segments and their tally.
 * From then on a matched group makes two rows if it has changed, and none if it has not.
 */
export async function comparePhase(
  engine: Engine,
  { segments, tally }: { segments: Segment[]; tally: Tally },
  columns: CompareTask['columns'],
  onDone: OnDone,
): Promise<Changes> {
  const firstGroups = runningTotals(segments.map(({ groups }) => groups));
  const matching = [...segments.keys()].filter((n) => segments[n]!.volume.pairs > 0);
  const compare = (n: number) => engine.perform('compare', { segment: segments[n]!, columns });
  const perColumn = columns.map(() => 0);
  let changed = 0;
  for await (const [found, n] of engine.inOrder(matching, compare)) {
    const segment = segments[n]!;
    segment.marks = found.marks;
    segment.volume = { ...segment.volume, pairs: 2 * found.changed, changesIn: found.perColumn };
    changed += found.changed;
    found.perColumn.forEach((count, column) => (perColumn[column]! += count));
    if (found.first !== undefined) tally.firstChanged ??= firstGroups[n]! + found.first;
    await onDone((n + 1) / segments.length);
  }

  tally.changesIn = perColumn;
  const volume = { ...tally.volume, pairs: 2 * changed };
  for (const type of JOIN_TYPES) tally.rows[type] = rowsIn(volume, RULES[type]);
  const { left, right } = tally.sides;
  return { added: right.unmatched, removed: left.unmatched, changed, unchanged: left.matched - changed, perColumn };
}
