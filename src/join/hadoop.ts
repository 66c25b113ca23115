// What the panel and the command line know of a join on Hadoop.
import { message, type Message } from '../messages';
import { shownName } from './inputs/address';
import { isChain, stepsOf } from './chain';
import { compares } from './keys/comparisons';
import type { Join } from './description';
import type { Both, Side } from './sides';
import { LIMITS, MIB } from './limits';
import type { TableInfo } from './inputs/preview';
import { JoinError, type Problem } from './problem';
import type { JoinAccount } from './run/run';
import { allows, strategyOf } from './strategies/strategies';

/** The size of two HDFS blocks. */
const BYTES_PER_REDUCER = 256 * MIB;
/** About how much larger text is once unpacked. */
const GZIP_RATIO = 4;

export interface Counter {
  group: string;
  name: string;
  value: number;
}

export interface HadoopProgress {
  /** `counting` is a job that counts the keys before the join's own. */
  phase: 'starting' | 'staging' | 'counting' | 'joining' | 'fetching';
  /** Each from 0 to 1. A run leaves out what it has no need of. */
  done: { staging?: number; counting?: number; map: number; reduce?: number; fetching?: number };
  /** In a chain, the one that is running, counted from 0. */
  step?: { index: number; count: number };
  /** YARN's id for the job, or the local runner's. */
  application?: string;
  trackingUrl?: string;
  /** A server that Hadoop is still trying to reach. */
  waitingFor?: string;
  counters: Counter[];
}

export interface HadoopTask {
  kind: 'mapper' | 'reducer';
  /** What it took in. */
  records: number;
  bytes: number;
}

export interface StepOutcome extends JoinAccount {
  counters: Counter[];
  /** The local runner names none. */
  tasks: HadoopTask[];
  /** What its strategy did. */
  ran: Message;
}

export interface HadoopOutcome extends HadoopProgress {
  steps: StepOutcome[];
}

export const NOT_STARTED: HadoopProgress = {
  phase: 'starting',
  done: { map: 0, reduce: 0 },
  counters: [],
};

export function reducersForSize({ left, right }: Both<TableInfo>): number {
  const bytes = [left, right].reduce((sum, { bytes, form }) => sum + bytes * (form.gzip ? GZIP_RATIO : 1), 0);
  return Math.max(1, Math.min(LIMITS.reducers, Math.ceil(bytes / BYTES_PER_REDUCER)));
}

/** A join always has a number of reducers, and one is the bundled engine's default. That says nothing of a cluster. */
export const chosenReducers = ({ reducers }: Join): number | undefined => (reducers > 1 ? reducers : undefined);

/** Refuses what the Java job cannot do. */
export function checkForHadoop(join: Join): void {
  const { order, setAside } = join;
  if (stepsOf(join).some(compares)) throw new JoinError(message('noComparingOnHadoop'), { usage: true });
  if (join.diff) throw new JoinError(message('diffOnHadoop'), { usage: true });
  if (order === 'left') throw new JoinError(message('noLeftOrderOnHadoop'), { usage: true });
  if (setAside) throw new JoinError(message('noSetAsideOnHadoop'), { usage: true });
  for (const [index, step] of stepsOf(join).entries()) {
    if (allows(strategyOf(step), step.type)) continue;
    const where = isChain(join) ? { index, input: shownName(step.right) } : undefined;
    throw new JoinError(message('mapSideCannotBeFull'), { usage: true, step: where });
  }
}

/** A large file that one mapper must read alone, though the user may know that it need not. */
export function unsplitFile(side: Side, { name: file, isInPlace, bytes, form }: TableInfo): Problem | undefined {
  const isSlow = isInPlace && form.quote && !form.gzip && bytes / (form.parts ?? 1) > BYTES_PER_REDUCER;
  return isSlow
    ? { message: message('oneMapper', { file }), remedy: { side, option: 'quote', value: false } }
    : undefined;
}
