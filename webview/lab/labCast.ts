// A student's run in the form that the scenes take. Each pair that `map` emitted stands as a record, and each call of
// `reduce` as a group.
import { perType } from '../../src/join/joinTypes';
import { NO_KEY, type Cell, type Key } from '../../src/join/keys/keys';
import type { GroupDetail, GroupRow, RunSummary, SourceRecord } from '../../src/join/run/run';
import { both, type Both } from '../../src/join/sides';
import {
  keepFirst,
  SHOWN,
  type GroupMark,
  type Marks,
  type Remark,
  type Trace,
  type TracedCall,
  type TracedPair,
} from '../../src/lab/attempt';
import type { Brief } from '../../src/lab/exercise';
import type { Cast } from '../timeline/cast';

/** A run with no more pairs than this is on stage whole. Of a larger one there are some groups, and the start of each. */
const STAGE = { whole: 40, groups: 4, values: 6, rows: 8, unmapped: 3 };

/** An attempt that ran to its end. */
export interface Finished {
  brief: Brief;
  marks: Marks;
  trace: Trace;
  remarks: Remark[];
}

export interface StagedCall {
  group: GroupDetail;
  call: TracedCall;
  /** In the order that `reduce` was given them. */
  values: SourceRecord[];
  /** The wanted rows that it should have made. */
  missing: Cell[][];
}

export interface LabCast extends Cast {
  run: Finished;
  calls: StagedCall[];
  pairs: Map<SourceRecord, TracedPair>;
  /** The records that `map` emitted nothing for, as a group that no reducer takes. */
  unmapped: GroupDetail;
}

/** The first call that has any of a group's records, or that made a row of no group. */
export const callOf = ({ calls }: Trace, { key }: GroupMark): TracedCall | undefined =>
  calls.find(({ groups, rows }) => (key === undefined ? rows.some(({ isWrong }) => isWrong) : groups.includes(key)));

export function labCast(run: Finished, real: RunSummary, picked?: Key): LabCast {
  const { brief, trace, marks } = run;
  const sent = both((side) => trace.sent[side].reduce((sum, count) => sum + count, 0));
  const whole = sent.left + sent.right + trace.unmapped.length <= STAGE.whole;
  const some = keepFirst(trace.calls, STAGE.groups, ({ isRight }) => !isRight);
  const wrong = marks.groups.find(({ isRight }) => !isRight);
  const firstWrong = wrong && callOf(trace, wrong);
  const pairs = new Map<SourceRecord, TracedPair>();
  const calls = trace.calls
    .filter((call) => whole || some.includes(call) || call.key === picked || call === firstWrong)
    .map((call) => stage(call, missingFrom(call, run), whole, pairs));
  const unmapped = { ...groupOf(whole ? trace.unmapped : trace.unmapped.slice(0, STAGE.unmapped)), keyless: true };

  const summary: RunSummary = {
    ...real,
    // A student's key is one string, however many columns it was made from.
    keyColumns: both(() => [0]),
    sides: both((side) => ({ ...real.sides[side], perReducer: trace.sent[side], keyless: 0 })),
    reducers: brief.reducers,
    groups: trace.callCount,
    rows: perType(() => marks.counts.wanted),
    showcase: calls.map(({ call }) => call.key),
    whole,
  };
  return {
    summary,
    options: { type: brief.type, order: 'key' },
    columns: brief.columns,
    groups: [...calls.map(({ group }) => group), unmapped],
    scope: 'showcase',
    isComparison: false,
    concealsTotal: false,
    secondarySort: false,
    shown: both(() => []),
    arrivals: new Map(calls.map(({ group, values }) => [group, values])),
    run,
    calls,
    pairs,
    unmapped,
  };
}

/** Only a call that has all of one group's records, and no others, can be blamed for its rows. */
function missingFrom({ groups }: TracedCall, { marks, trace }: Finished): Cell[][] {
  const [key, other] = groups;
  if (other !== undefined || trace.calls.filter((call) => call.groups.includes(key!)).length > 1) return [];
  const { wanted = [] } = marks.groups.find((mark) => mark.key === key) ?? {};
  return wanted
    .filter(({ isWrong }) => isWrong)
    .slice(0, STAGE.rows)
    .map(({ cells }) => cells);
}

function stage(call: TracedCall, missing: Cell[][], whole: boolean, pairs: LabCast['pairs']): StagedCall {
  const values = call.values.slice(0, whole ? undefined : STAGE.values).map((pair) => {
    // Two pairs from one line are two chips, so each needs a place of its own.
    const record = { ...pair.record, row: pair.record.row + pair.nth / (pair.nth + 1) };
    pairs.set(record, pair);
    return record;
  });
  // Nothing says which values a student's row is made of. A step is known by its pairing, so each gets one that names no record.
  const output = call.rows
    .slice(0, whole ? SHOWN.rows : STAGE.rows)
    .map(({ cells }, index): GroupRow => ({ cells, index, left: -1 - index, right: null }));
  const lines = output.length + Number(call.rowCount > output.length) + missing.length;
  const { key, index, hash, reducer, rowsBefore, size } = call;
  const group: GroupDetail = {
    ...groupOf(values, size),
    key,
    index,
    hash,
    reducer,
    rowsBefore,
    output,
    // The layout leaves a line for each of these.
    pairings: perType(() => Array.from({ length: lines }, () => ({ left: null, right: null }))),
  };
  return { group, call, values, missing };
}

function groupOf(members: SourceRecord[], size?: Both<number>): GroupDetail {
  const records = both((side) => members.filter((record) => record.side === side));
  return {
    ...(size ?? both((side) => records[side].length)),
    key: NO_KEY,
    keyless: false,
    index: -1,
    hash: 0,
    reducer: -1,
    records,
    from: both(() => 0),
    rows: perType(() => 0),
    rowsBefore: 0,
    output: [],
    pairings: perType(() => []),
  };
}
