import type { Account, Joined } from '../engine/results/joined';
import type { Task } from '../engine/runtime/task';
import type { StrategySettings } from '../engine/strategies/job';
import { reduceSide } from '../engine/strategies/reduceSide';
import type { Engine } from '../engine/tasks';
import { explainCounts } from '../findings/explainRun';
import { checkExpectation } from '../findings/relationship';
import { compares } from '../join/keys/comparisons';
import { uniqueSides } from '../join/description';
import { JoinError } from '../join/problem';
import { both, opposite, type Both } from '../join/sides';
import { filteredSide, heldSide, strategyOf } from '../join/strategies/strategies';
import { message } from '../messages';
import type { Table } from '../tables/table';
import { runJob } from './runJob';

/** A join under its own strategy, held to what was expected of it. Its sources must stay open while it is read. */
export async function runStrategy(
  engine: Engine,
  sources: Both<Table>,
  job: StrategySettings,
  task: Task = {},
): Promise<Joined> {
  const strategy = strategyOf(job);
  if (strategy === 'reduce-side') return runJob(engine, sources, job, task);
  if (compares(job)) throw new JoinError(message('strategyCannotCompare', { strategy }), { usage: true });
  if (job.diff) throw new JoinError(message('diffNeedsShuffle'));
  if (strategy === 'salted') {
    const { salted } = await import('../engine/strategies/salted');
    const run = await runJob(engine, sources, job, task);
    // It tells of the load that the reducers would have had without salt.
    return salted({ ...run, findings: run.findings.filter(({ kind }) => kind !== 'skew') }, job.salt, task);
  }

  const run =
    strategy === 'bloom'
      ? (await import('../engine/strategies/bloom')).bloom
      : (await import('../engine/strategies/mapSide')).mapSide;
  const joined = await run(engine, sources, job, task);
  const unique = uniqueSides(job.expect);
  const partlySeen =
    strategy === 'bloom' ? filteredSide(both((side) => sources[side].info.bytes)) : opposite(heldSide(job.type));
  if (unique.includes(partlySeen)) {
    // Only a shuffle of all its keys can show that one without a partner repeats.
    checkExpectation(
      await reduceSide(engine, sources, { ...job, mappers: undefined, columns: joined.keyColumns }, task),
      job,
    );
  } else if (unique.length > 0 && mayRepeat(joined)) checkExpectation(await joined.account(task), job);

  let explained: Account | undefined;
  async function account(counting?: Task): Promise<Account> {
    const counted = await joined.account(counting);
    return (explained ??= { ...counted, findings: [...counted.findings, ...explainCounts(counted)] });
  }
  // Findings quote shuffled records, whose spill files may be freed as the rows are written.
  if (strategy === 'bloom') await account(task);
  return { ...joined, account };
}

/** False where no key repeats on the held side, which is known before any row is counted. */
export const mayRepeat = ({ mostPartners = Infinity }: Joined): boolean => mostPartners > 1;
