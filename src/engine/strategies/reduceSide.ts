// The reduce-side join: both inputs are mapped and shuffled, and meet in the reducers.
import { both, type Both } from '../../join/sides';
import type { Table } from '../../tables/table';
import { bytesIn, type SortedRun } from '../intermediate/runs';
import { InputPass } from '../phases/inputPass';
import { mapPhase } from '../phases/mapPhase';
import { shufflePhase } from '../phases/shufflePhase';
import { reducerReport, type Stages } from '../phases/stages';
import { KeyGroups } from '../results/keyGroups';
import { reduced, reducerShares } from '../results/reduced';
import type { Shuffled } from '../results/shuffled';
import { checkpoint, type Task } from '../runtime/task';
import type { Engine } from '../tasks';
import { accountOf, prepare, type JobSettings } from './job';

export async function reduceSide(
  engine: Engine,
  sources: Both<Table>,
  job: JobSettings,
  task: Task = {},
): Promise<Shuffled> {
  const { heading, inputs, onMapped } = await prepare(engine, sources, job, task);
  const passes = both((side) => new InputPass(engine, inputs[side]));
  const runs = await mapPhase(engine, [passes.left, passes.right], job.reducers, onMapped);
  const { groups, tally, stages } = await shuffleRuns(engine, passes, runs, job.reducers, task);

  const account = { ...accountOf(heading, passes, stages), groups, tally };
  const rows = reduced(engine, reducerShares(groups.byReducer), tally);
  return { ...heading, ...account, ...rows, account: async () => account };
}

/** From the mappers' runs, the left ones first, to the reducers' key groups. */
export async function shuffleRuns(
  engine: Engine,
  passes: Both<InputPass>,
  runs: SortedRun[],
  reducers: number,
  task: Task,
) {
  const partitioning = both((side) => ({ keying: passes[side].input.keying, reducers }));
  const bytes = bytesIn(runs);
  const { segments, tally, merges } = await shufflePhase(engine, { runs, partitioning, reducers }, (share) =>
    checkpoint(task, 'shuffle', share, bytes),
  );
  const mappers = [...passes.left.mappers, ...passes.right.mappers];
  const splits = both((side) => passes[side].splits);
  const groups = new KeyGroups(engine, segments, mappers, splits, reducers);
  const stages: Stages = { mappers, reducers: groups.byReducer.map(reducerReport), merges };
  return { groups, tally, stages };
}
