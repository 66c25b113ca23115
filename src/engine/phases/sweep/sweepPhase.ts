// From the shuffle's ranges to key groups whose records know how many partners they have.
import type { Axis } from '../../../join/keys/axes';
import { both, SIDES, type Both } from '../../../join/sides';
import { groupOf } from '../../intermediate/piles';
import type { Segment } from '../../intermediate/segment';
import { putJson, type Candidates, type Conditions, type LinkedLeg } from '../../intermediate/sweep/legs';
import { SweptCounts } from '../../intermediate/sweep/sweptCounts';
import { Tally } from '../../intermediate/tally';
import type { Store } from '../../runtime/store';
import { within, type OnDone } from '../../runtime/task';
import type { Engine } from '../../tasks';
import type { LinedUp, LineUpTask } from '../../tasks/sweep/lineUp';
import { ofBoth, total } from '../stages';

export interface SweepInput {
  /** As the shuffle left them. */
  ranges: Segment[];
  axes: Both<Axis[]>;
  closest: boolean;
  reducers: number;
}

/** The legs of one segment. */
interface Line {
  partition: number;
  parts: LinedUp[];
}

export async function sweepPhase(engine: Engine, { ranges, axes, closest, reducers }: SweepInput, onDone: OnDone) {
  const { store } = engine;
  const further = both((side) => axes[side].slice(1));
  const conditions: Conditions = { closest, strict: further.left.map(({ strict }) => strict) };
  const lines = await linesOf(engine, ranges, further, within(onDone, 0, 0.6));

  function* legs() {
    for (const line of lines) {
      const counts = new SweptCounts(
        store,
        line.parts.map(({ leg }) => leg),
      );
      for (const n of line.parts.keys()) yield { line, counts, leg: linked(store, line.parts, n, conditions) };
    }
  }
  const [segments, tally] = [[] as Segment[], new Tally(reducers)];
  const all = total(lines, ({ parts }) => parts.length);
  let [done, groups] = [0, 0];
  const count = ({ leg }: { leg: LinkedLeg }) => engine.perform('countPartners', { leg, conditions });
  for await (const [partners, { line, counts, leg }] of engine.inOrder(legs(), count)) {
    await onDone(0.6 + (0.4 * ++done) / all);
    counts.add(leg, partners);
    if (!counts.isComplete) continue;
    const { groupCounts, ...counted } = counts.finish(conditions);
    const { keys, keyBounds } = line.parts[0]!;
    const piles = both((side) => line.parts.flatMap((part) => part.leg.piles[side]));
    const segment = { ...groupOf(store, piles, false), ...counted, partition: line.partition, keys, keyBounds };
    tally.add(segment, groupCounts, groups);
    groups += segment.groups;
    segments.push(segment);
  }

  for (const segment of ranges.filter(({ keyless }) => keyless)) {
    for (const side of SIDES) tally.addStrays(side, 0, segment.records[side]);
    segments.push({ ...segment, firstFile: 0 });
  }
  return { segments, tally };
}

async function linesOf(engine: Engine, ranges: Segment[], further: Both<Axis[]>, onDone: OnDone): Promise<Line[]> {
  const tasks = ranges.flatMap((segment) => (segment.keyless ? [] : tasksFor(engine, segment, further)));
  const lines: Line[] = [];
  let done = 0;
  for await (const [parts, { segment }] of engine.inOrder(tasks, (task) => engine.perform('lineUp', task))) {
    for (const part of parts) {
      const last = lines.at(-1)?.parts.at(-1);
      if (part.key === undefined || part.key !== last?.key) {
        lines.push({ partition: segment.partition, parts: [part] });
        continue;
      }
      part.leg.first = both((side) => last.leg.first[side] + last.leg.records[side]);
      part.leg.own.first = part.leg.first.right;
      lines.at(-1)!.parts.push(part);
    }
    await onDone(++done / tasks.length);
  }
  return lines;
}

/** A range that is larger than usual is one value of one side, and may be cut anywhere. */
function tasksFor({ budget }: Engine, segment: Segment, further: Both<Axis[]>): LineUpTask[] {
  const isOneSided = segment.groups === 1 && SIDES.some((side) => segment.records[side] === 0);
  const pieces = isOneSided ? Math.ceil((2 * ofBoth(segment.bytes)) / budget.splitBytes) : 1;
  const count = Math.min(pieces, ofBoth(segment.records));
  const cut = (n: number) => both((side) => Math.floor((n * segment.records[side]) / count));
  return Array.from({ length: count }, (_, n) => ({ segment, from: cut(n), to: cut(n + 1), further }));
}

/**
 * Of an earlier leg, only the records that pass the second comparison with some left record here are of use. They come
 * first in it, and the marks give at most twice as many. So a band that spans everything costs each leg one record.
 */
function linked(store: Store, parts: LinedUp[], n: number, { closest }: Conditions): LinkedLeg {
  const { leg, reach } = parts[n]!;
  const earlier = closest || leg.records.left === 0 ? [] : parts.slice(0, n);
  const carried = earlier.flatMap(({ leg: { own }, marks }): Candidates | [] => {
    const { count, bytes } = marks.find(({ ordinal }) => ordinal > reach!) ?? own;
    return count > 0 ? { ...own, count, bytes } : [];
  });
  return { ...leg, carried: putJson(store, carried) };
}
