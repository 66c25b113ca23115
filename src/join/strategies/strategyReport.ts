// What a real run of one strategy did, as the panel and a handout get it.
import type { JoinType } from '../joinTypes';
import { NO_KEY, type Key } from '../keys/keys';
import type { Problem } from '../problem';
import type { Both, Side } from '../sides';
import type { FilterShape, Salting, Strategy, StrategyOptions } from './strategies';

export interface StrategyQuery extends StrategyOptions {
  type: JoinType;
  /** The groups to trace, and how many records of each side: the same records as `groupDetails` gives. */
  keys?: Key[];
  recordsPerSide?: number;
  from?: Both<number>;
}

export interface Reporting {
  /** The first question about a strategy runs the join that way. Later ones cost little, but for map-side's other side. */
  strategyReport(query: StrategyQuery): Promise<StrategyReport | Refusal>;
  /** Stops the runs that questions have started. */
  cancelReports(): Promise<void>;
}

/** The strategy cannot run this join. */
export interface Refusal {
  strategy: Strategy;
  refused: Problem;
}

export const isRefusal = (answer: StrategyReport | Refusal): answer is Refusal => 'refused' in answer;

export interface StrategyReport {
  strategy: Strategy;
  type: JoinType;
  /** Under Hadoop's names. */
  counters: Record<string, number>;
  /** The left input's and then the right's, each in input order. A held side has none. */
  mappers: MapperLoad[];
  reducers: TaskLoad[];
  /** What crossed the shuffle, copies included. */
  shuffled: { records: number; bytes: number };
  /** Map-side: the held records, once for each mapper. Salted: the copies beyond each record's first. */
  copiedRecords: number;
  /** What each mapper keeps in memory throughout: the held side, the filter, or the hot keys. */
  heldBytes: number;
  held?: { side: Side; records: number };
  filter?: FilterReport;
  hotKeys?: HotKey[];
  /** In reducer order. A key that the run lacks is left out. */
  trace: GroupTrace[];
}

export interface TaskLoad {
  /** What it took in. */
  records: Both<number>;
  bytes: Both<number>;
  /** Copies: the held records that a mapper has besides its own, or those of a reducer's that a lower salt has too. */
  copies: Both<number>;
  /** The records for which it found that there is no partner. */
  unmatched: Both<number>;
  /** The rows that it wrote, and the file for them. A mapper that only feeds the shuffle has no file. */
  rows: number;
  part?: string;
}

export interface MapperLoad extends TaskLoad {
  side: Side;
  /** Its records are those of its input from this one on. */
  firstRow: number;
  /** How many records it sent into the shuffle. */
  sent: number;
}

export interface FilterReport extends FilterShape {
  /** The side that is tested. The other side's keys set the bits. */
  side: Side;
  bitsSet: number;
  /** Each bit as 0 or 1, for a filter of up to `DRAWN_BITS`. */
  pattern?: string;
  /** Records that never crossed the shuffle, the keyless among them, and records that crossed for nothing. */
  ruledOut: number;
  falsePositives: number;
}

export const DRAWN_BITS = 1024;

/** The records with no key are listed too, under `NO_KEY`. */
export interface HotKey extends Salting {
  /** An exported page leaves out those of groups that it does not hold. */
  key?: Key;
  records: Both<number>;
  /** For each salt. */
  reducers: number[];
}

export interface GroupTrace {
  key: Key;
  /** Bloom: the key's bits, which one side sets and the other tests, and whether each is set in the finished filter. */
  bits?: { bit: number; isSet: boolean }[];
  records: Both<RecordTrace[]>;
}

export interface RecordTrace {
  /** As in `SourceRecord`. */
  row: number;
  /** An index into `mappers`. A held record has none, since every mapper has it. */
  mapper?: number;
  /** Map-side, for a streamed record: the rows of the held records that it found, among those traced. */
  partners?: number[];
  /** Bloom: what the filter had to do with it. A record with no key sets nothing, and is ruled out untested. */
  filter?: 'set' | 'passed' | 'false positive' | 'ruled out';
  /** Salted, for a dealt record. */
  salt?: number;
  /** Where the shuffle took it: nowhere, to one reducer, or as a copy to one for each salt. */
  reducers: number[];
  /** The files that have its rows. For a held record, only those of the traced records that found it. */
  parts: string[];
}

/** For a page that is handed to others, which holds no text from outside its groups. */
export function withOnlyHotKeys(answer: StrategyReport | Refusal, keys: Key[]): StrategyReport | Refusal {
  if (isRefusal(answer) || !answer.hotKeys) return answer;
  const isShown = (key?: Key): boolean => key === NO_KEY || keys.includes(key!);
  return { ...answer, hotKeys: answer.hotKeys.map(({ key, ...hot }) => (isShown(key) ? { ...hot, key } : hot)) };
}
