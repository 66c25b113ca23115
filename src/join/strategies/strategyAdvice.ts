// Which strategy suits a join, judged from real runs of all that can do it.
import type { Strategy } from './strategies';
import type { StrategyReport, TaskLoad } from './strategyReport';

export const recordsOf = ({ records }: TaskLoad): number => records.left + records.right;

export interface Spread {
  most: number;
  /** The busiest task's records, over the mean. */
  timesMean: number;
}

export function spreadOf(tasks: TaskLoad[]): Spread {
  const loads = tasks.map(recordsOf);
  const most = loads.reduce((a, b) => Math.max(a, b), 0);
  return { most, timesMean: most && (most * loads.length) / loads.reduce((a, b) => a + b, 0) };
}

export const hasStraggler = ({ timesMean }: Spread): boolean => timesMean >= 1.5;

/** A gain that is smaller than this does not pay for a filter's extra pass, or for salting's copies. */
const WORTHWHILE = 0.75;
/** The held side is copied to every mapper, so it should be the small one by far. */
const MOST_HELD_SHARE = 0.5;

/** A strategy that cannot run the join is left out of `reports`. */
export function bestStrategy(reports: Partial<Record<Strategy, StrategyReport>>): Strategy {
  const { 'reduce-side': plain, 'map-side': mapSide, bloom, salted } = reports;
  if (!plain || plain.shuffled.records === 0) return 'reduce-side';
  const held = mapSide?.held?.records ?? Infinity;
  if (held <= MOST_HELD_SHARE * (plain.shuffled.records - held)) return 'map-side';

  const usual = spreadOf(plain.reducers);
  const filters = bloom && bloom.shuffled.records <= WORTHWHILE * plain.shuffled.records;
  const busiest = salted ? spreadOf(salted.reducers).most : Infinity;
  const evensOut = hasStraggler(usual) && busiest <= WORTHWHILE * usual.most;
  if (filters && (!evensOut || spreadOf(bloom.reducers).most <= busiest)) return 'bloom';
  return evensOut ? 'salted' : 'reduce-side';
}
