import type { Task } from '../engine/runtime/task';
import { SIDES, type Both } from '../join/sides';
import type { Job } from '../join/description';
import type { Matching } from '../join/keys/matching';
import type { Finding } from '../join/problem';
import type { Table } from '../tables/table';
import { asOf } from './asOf';
import { betterKey } from './betterKey';
import type { Counted, Tallied } from './counted';
import { nearMisses } from './nearMisses';
import { nullWords } from './nullWords';
import { relationship } from './relationship';
import { repeatedHeaders } from './repeatedHeader';
import { roundedIds } from './roundedIds';
import { similarKeys } from './similar/similarKeys';
import { skew } from './skew';
import { noMatch, unmatchedRows } from './unmatched';

/** Says why rows went missing or multiplied. Nothing here depends on the join type. */
export async function explainRun(
  run: Counted,
  job: Matching & Pick<Job, 'on' | 'diff'>,
  sources: Both<Table>,
  task: Task,
): Promise<Finding[]> {
  const causes = [...roundedIds(run, job), ...(await nearMisses(run, job, task))];
  if (causes.length === 0) causes.push(...asOf(run, job));
  if (causes.length === 0) causes.push(...(await betterKey(run, job, sources, task)));
  if (causes.length === 0) causes.push(...noMatch(run));
  return [
    ...repeatedHeaders(run, job),
    ...causes,
    ...similar(run, job),
    ...nullWords(run, job),
    ...relationship(run),
    ...skew(run),
    ...unmatchedRows(run),
  ];
}

/** In a diff, a key that is only in one version is the answer, and no fault. */
function similar(run: Counted, job: Matching & Pick<Job, 'diff'>): Finding[] {
  return job.diff || SIDES.some((side) => run.tally.unmatched[side].count === 0) ? [] : similarKeys(run, job);
}

/** As much of that as can be said without all the keys of both sides. */
export const explainCounts = (run: Tallied): Finding[] => [
  ...noMatch(run),
  ...relationship(run),
  ...unmatchedRows(run),
];
