import { reportingRun, type Measure } from '../app/reporting';
import { runJob } from '../app/runJob';
import { runStrategy } from '../app/runStrategy';
import { writeHandout } from '../app/writeHandout';
import type { Joined } from '../engine/results/joined';
import { isShuffled } from '../engine/results/shuffled';
import type { Task } from '../engine/runtime/task';
import type { Both } from '../join/sides';
import { heldSide } from '../join/strategies/strategies';
import type { Table } from '../tables/table';
import { recordsHeld, takeSnapshot } from '../join/run/snapshot';
import type { Join } from '../join/description';
import type { Exercise } from '../lab/exercise';
import { t } from '../messages';
import type { Target } from '../tables/output/outputFile';
import { DIST } from './dist';
import { say } from './terminal';

/** A page shows key groups whatever the strategy, and can be switched to any join type. Either may take another run. */
export async function saveHandout(
  run: Joined,
  sources: Both<Table>,
  join: Join,
  target: Target,
  task: Task,
  lab?: Exercise,
): Promise<void> {
  const { workspace } = run;
  const measure: Measure = async (way) => {
    const holdsOther = way.strategy === 'map-side' && heldSide(way.type) !== heldSide(join.type);
    return (holdsOther ? await runStrategy(workspace, sources, { ...join, ...way }, task) : run).account(task);
  };
  const grouped = isShuffled(run) ? run : await runJob(workspace, sources, join, task);
  const snapshot = await takeSnapshot(reportingRun(grouped, measure), join);
  await writeHandout(snapshot, target, DIST, lab);
  say(t(lab ? 'labPageSaved' : 'handoutSaved', { file: target.path, ...recordsHeld(snapshot) }));
}
