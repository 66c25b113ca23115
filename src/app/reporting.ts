import type { Account } from '../engine/results/joined';
import { pagedRun } from '../engine/results/paging/pagedRun';
import type { Shuffled } from '../engine/results/shuffled';
import { strategyReport, type Measured } from '../engine/results/strategyReport';
import type { JoinType } from '../join/joinTypes';
import { JoinError } from '../join/problem';
import type { PagedRun, Run } from '../join/run/run';
import { allows, heldSide, strategyOf, type StrategyOptions } from '../join/strategies/strategies';
import type { StrategyQuery } from '../join/strategies/strategyReport';
import { message, type MessageId } from '../messages';

/** Runs the same job in another way, and counts it. */
export type Measure = (way: StrategyOptions & { type: JoinType }, signal: AbortSignal) => Promise<Account>;

const REFUSALS: MessageId[] = [
  'mapSideCannotBeFull',
  'heldTooLarge',
  'filterTooLarge',
  'strategyCannotCompare',
  'diffNeedsShuffle',
];
/** Each may hold a filter. */
const KEPT_RUNS = 8;

/** Only what changes the way that records travel, so that one run answers for as many questions as it can. */
function wayOf(query: StrategyQuery): Parameters<Measure>[0] {
  const { strategy, type, bloomBits, salt } = query;
  if (strategy === 'map-side') return { strategy, type: heldSide(type) === 'left' ? 'right' : 'inner' };
  return strategy === 'bloom' ? { strategy, type: 'inner', bloomBits } : { strategy, type: 'inner', salt };
}

/** A reduce-side run that can also say what the other strategies do with its records. */
export function reportingRun(shuffled: Shuffled, measure: Measure, paged: PagedRun = pagedRun(shuffled)): Run {
  const measured = new Map<string, Promise<Measured>>();
  let running = new AbortController();
  // One at a time, since each may use the whole budget.
  let last: Promise<unknown> = Promise.resolve();

  async function measuredFor(query: StrategyQuery): Promise<Measured> {
    if (!allows(strategyOf(query), query.type)) throw new JoinError(message('mapSideCannotBeFull'));
    if (strategyOf(query) === 'reduce-side') return shuffled;
    const [way, { signal }] = [wayOf(query), running];
    const id = JSON.stringify(way);
    if (!measured.has(id)) {
      const run = last.then(() => measure(way, signal)).then(({ stages, counters }) => ({ stages, counters }));
      measured.set(id, run);
      last = run.catch((error: unknown) => isRefused(error) || measured.get(id) !== run || measured.delete(id));
      if (measured.size > KEPT_RUNS) measured.delete(measured.keys().next().value!);
    }
    return measured.get(id)!;
  }

  return {
    ...paged,
    async strategyReport(query) {
      const { type, keys = [], recordsPerSide = 0, from } = query;
      const strategy = strategyOf(query);
      try {
        const run = await measuredFor(query);
        const groups =
          keys.length > 0 ? await paged.groupDetails(keys, { type, order: 'key' }, recordsPerSide, from) : [];
        return strategyReport(strategy, type, run, groups);
      } catch (error) {
        if (isRefused(error)) return { strategy, refused: error.problem };
        throw error;
      }
    },
    async cancelReports() {
      running.abort();
      running = new AbortController();
      await last;
    },
  };
}

const isRefused = (error: unknown): error is JoinError =>
  error instanceof JoinError && REFUSALS.includes(error.problem.message.id);
