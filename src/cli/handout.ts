import { reportingRun, type Measure } from '../app/reporting';
import { runJob } from '../app/runJob';
import { runStrategy } from '../app/runStrategy';
import { writeHandout } from '../app/writeHandout';
import type { Joined } from '../engine/results/joined';
import { isShuffled } from '../engine/results/shuffled';
import type { Task } from '../engine/runtime/task';
import { cutAfter } from '../join/chain';
import type { Both } from '../join/sides';
import { heldSide } from '../join/strategies/strategies';
import type { Table } from '../tables/table';
import { recordsHeld, snapshotOfChain, takeSnapshot, type Snapshot } from '../join/run/snapshot';
import type { Join } from '../join/description';
import type { Exercise } from '../lab/exercise';
import { t } from '../messages';
import type { Target } from '../tables/output/outputFile';
import { DIST } from './dist';
import { say } from './terminal';

interface Ran {
  run: Joined;
  sources: Both<Table>;
}

/** `steps` has a run for each step of the join. */
export async function saveHandout(steps: Ran[], join: Join, target: Target, task: Task, lab?: Exercise): Promise<void> {
  const snapshots = [];
  for (const [n, step] of steps.entries()) snapshots.push(await snapshotOf(step, cutAfter(join, n).step, task));
  const snapshot = snapshotOfChain(snapshots);
  await writeHandout(snapshot, target, DIST, lab);
  say(t(lab ? 'labPageSaved' : 'handoutSaved', { file: target.path, ...recordsHeld(snapshot) }));
}

/** A page shows key groups whatever the strategy, and can be switched to any join type. Either may take another run. */
async function snapshotOf({ run, sources }: Ran, join: Join, task: Task): Promise<Snapshot> {
  const { workspace } = run;
  const measure: Measure = async (way) => {
    const holdsOther = way.strategy === 'map-side' && heldSide(way.type) !== heldSide(join.type);
    return (holdsOther ? await runStrategy(workspace, sources, { ...join, ...way }, task) : run).account(task);
  };
  const grouped = isShuffled(run) ? run : await runJob(workspace, sources, join, task);
  return takeSnapshot(reportingRun(grouped, measure), join);
}
