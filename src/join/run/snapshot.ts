import { resultOptionsOf, type Join } from '../description';
import { stepsOf } from '../chain';
import { notesOfStep } from '../saved/notes';
import { both } from '../sides';
import { JOIN_TYPES, perType, type JoinType } from '../joinTypes';
import type { Key } from '../keys/keys';
import { withOnlyKeys, type Overview } from './overview';
import { RECORDS_PER_SIDE, type GroupDetail, type Run, type RunSummary } from './run';
import { withOnlyHotKeys, type Refusal, type StrategyReport } from '../strategies/strategyReport';
import type { Language } from '../../messages';

type ByType = Pick<GroupDetail, 'output' | 'rowsBefore'>;

/** The part of a run that an exported page holds: the groups that it shows, under every join type. */
export interface Snapshot {
  join: Join;
  summary: RunSummary;
  overview: Overview;
  groups: (Omit<GroupDetail, keyof ByType> & { byType: Record<JoinType, ByType> })[];
  /** The join's own strategy, under each join type. */
  reports: Record<JoinType, StrategyReport | Refusal>;
  /** Left out, the page opens in the reader's language. */
  language?: Language;
  /** In a chain, the steps before this one. */
  earlier?: Snapshot[];
}

export const snapshotOfChain = (steps: Snapshot[]): Snapshot => ({ ...steps.at(-1)!, earlier: steps.slice(0, -1) });
export const stepsIn = (last: Snapshot): Snapshot[] => [...(last.earlier ?? []), last];

export async function takeSnapshot(run: Run, join: Join, extraKeys: Key[] = []): Promise<Snapshot> {
  const summary = await run.summary();
  const keys = [...summary.showcase, ...extraKeys];
  const perSide = RECORDS_PER_SIDE[summary.whole ? 'whole' : 'showcase'];
  const details = await Promise.all(
    JOIN_TYPES.map((type) => run.groupDetails(keys, { ...resultOptionsOf(join), type }, perSide)),
  );
  const groups = details[0]!.map(({ output, rowsBefore, ...group }, n) => {
    const byType = JOIN_TYPES.map((type, at) => [
      type,
      { output: details[at]![n]!.output, rowsBefore: details[at]![n]!.rowsBefore },
    ]);
    return { ...group, byType: Object.fromEntries(byType) as Record<JoinType, ByType> };
  });
  const { strategy, bloomBits, salt } = join;
  const reports = await Promise.all(
    JOIN_TYPES.map((type) => run.strategyReport({ strategy, bloomBits, salt, type, keys, recordsPerSide: perSide })),
  );

  // The page is handed to others, so it holds no path, and no text from outside the groups that it shows.
  const tables = both((side) => {
    const table = summary.tables[side];
    return { ...table, firstRows: [], form: { delimiter: table.form.delimiter } };
  });
  return {
    join: {
      ...join,
      ...both((side) => ({ path: tables[side].name })),
      order: 'key',
      notes: notesOfStep(join, stepsOf(join).length),
    },
    summary: { ...summary, tables, findings: [], showcase: groups.map(({ key }) => key) },
    overview: withOnlyKeys(await run.overview(), keys),
    groups,
    reports: perType((type) => withOnlyHotKeys(reports[JOIN_TYPES.indexOf(type)]!, keys)),
  };
}

/** How many of the user's records a snapshot holds, and how many there are. A row that a step hands on counts as one held. */
export function recordsHeld(snapshot: Snapshot): { count: number; of: number } {
  const steps = stepsIn(snapshot);
  const held = steps.flatMap(({ groups }) => groups).flatMap(({ records }) => [...records.left, ...records.right]);
  const of = steps.reduce(
    (sum, { summary }) => sum + summary.sides.right.records,
    steps[0]!.summary.sides.left.records,
  );
  return { count: Math.min(held.length, of), of };
}
