// Ranges and as-of: a reduce-side join with a secondary sort, whose reducers sweep along each group.
import { both, type Both } from '../../join/sides';
import type { Table } from '../../tables/table';
import { bytesIn } from '../intermediate/runs';
import { shufflePhase } from '../phases/shufflePhase';
import { mapAlong } from '../phases/sweep/mapAlong';
import { sweepPhase } from '../phases/sweep/sweepPhase';
import { reducerReport } from '../phases/stages';
import { KeyGroups } from '../results/keyGroups';
import { reduced, reducerShares } from '../results/reduced';
import type { Shuffled } from '../results/shuffled';
import { checkpoint, within, type OnDone, type Task } from '../runtime/task';
import type { Engine } from '../tasks';
import { accountOf, prepare, type JobSettings } from './job';

export async function sweep(engine: Engine, sources: Both<Table>, job: JobSettings, task: Task): Promise<Shuffled> {
  const { heading, inputs, onMapped } = await prepare(engine, sources, job, task);
  const { reducers } = job;
  const { passes, partitioning, runs } = await mapAlong(engine, inputs, { ...job, ...heading }, onMapped);

  const onDone: OnDone = (share) => checkpoint(task, 'shuffle', share, bytesIn(runs));
  const { segments: ranges, merges } = await shufflePhase(
    engine,
    { runs, partitioning, reducers },
    within(onDone, 0, 0.4),
  );
  const axes = both((side) => partitioning[side].axes);
  const closest = job.on.some((part) => part.closest);
  const { segments, tally } = await sweepPhase(engine, { ranges, axes, closest, reducers }, within(onDone, 0.4, 1));

  const mappers = [...passes.left.mappers, ...passes.right.mappers];
  const splits = both((side) => passes[side].splits);
  const groups = new KeyGroups(engine, segments, mappers, splits, reducers);
  const stages = { mappers, reducers: groups.byReducer.map(reducerReport), merges };
  const account = { ...accountOf(heading, passes, stages), groups, tally };
  const rows = reduced(engine, reducerShares(groups.byReducer), tally);
  return { ...heading, ...account, ...rows, axes, account: async () => account };
}
