import { shownName } from '../inputs/address';
import { stepsOf } from '../chain';
import type { Job, Join } from '../description';
import { accepted, pairArgument } from '../keys/keyPairs';
import { SIDES } from '../sides';

/** What a lesson's notes take for granted: which table is on which side, and how their keys are matched. */
const subjectOf = (join: Join): string => stepsOf(join).map(subjectOfStep).join(' | ');

function subjectOfStep(join: Job): string {
  const { on, match = [], nulls = [] } = join;
  const sides = SIDES.map((side) => {
    const { sheet } = join[side];
    return `${shownName(join[side])}${sheet === undefined ? '' : `#${sheet}`} (${on.map((part) => part[side]).join(', ')})`;
  });
  const signs = on.flatMap(({ left, sign, closest }) => (sign ? `${left} ${sign}${closest ? ' closest' : ''}` : []));
  return [
    sides.join(' = '),
    ...signs,
    ...match,
    ...nulls.map((word) => `no key: ${word}`),
    ...accepted(join.pairs).map(pairArgument),
  ].join('; ');
}

export const notesAreOutdated = (join: Join): boolean =>
  join.notesFor !== undefined && join.notesFor !== subjectOf(join);

/** What the notes were written for, if a change has left the join as something else. */
export function notesForAfter(before: Join, after: Join): string | undefined {
  if (!after.notes || subjectOf(before) === subjectOf(after)) return after.notesFor;
  const original = before.notesFor ?? subjectOf(before);
  return original === subjectOf(after) ? undefined : original;
}
