import { cutAfter, stepsOf } from '../join/chain';
import type { Join } from '../join/description';
import type { Run } from '../join/run/run';
import { snapshotOfChain, takeSnapshot, type Snapshot } from '../join/run/snapshot';
import type { OnStage } from '../protocol';

/** Every step of a join. `shown` is the run of the step on stage, and `runOf` makes another's. */
export async function snapshotOfSteps(
  join: Join,
  { step, keys }: OnStage,
  shown: Run,
  runOf: (step: Join) => Promise<Run>,
): Promise<Snapshot> {
  const steps = stepsOf(join).map((_, n) => cutAfter(join, n).step);
  // First, since the user may go on to another.
  const own = await takeSnapshot(shown, steps[step]!, keys);
  const snapshots = [];
  for (const [n, each] of steps.entries())
    snapshots.push(n === step ? own : await takeSnapshot(await runOf(each), each));
  return snapshotOfChain(snapshots);
}
