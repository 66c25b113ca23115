import { both, SIDES, type Side } from '../join/sides';
import { NO_KEY } from '../join/keys/keys';
import { EXAMPLES_PER_FINDING, type Finding } from '../join/problem';
import { fileNames } from '../join/sideNames';
import { message } from '../messages';
import { exampleOf, labelOf, type Tallied } from './counted';

export function unmatchedRows(run: Tallied): Finding[] {
  return SIDES.flatMap((side) => [...oneSided(run, side), ...keyless(run, side)]);
}

function oneSided(run: Tallied, side: Side): Finding[] {
  const { unmatched, keyless, records } = run.tally.sides[side];
  const count = unmatched - keyless;
  if (count === 0) return [];
  const { groups } = run.tally.unmatched[side];
  const keys = groups.map((group) => labelOf(run, group));
  const what = message('keysOnOneSide', { file: run.tables[side].name, count, records, keys });
  const examples = groups.map((group) => exampleOf(run, group, side));
  return [{ kind: 'unmatched', severity: 'info', side, message: what, count, examples }];
}

export function keyless(run: Tallied, side: Side): Finding[] {
  const count = run.tally.sides[side].keyless;
  if (count === 0) return [];
  const group = run.groups.find(NO_KEY)!;
  const what = message('keylessRows', { file: run.tables[side].name, count });
  const length = Math.min(count, EXAMPLES_PER_FINDING);
  const examples = Array.from({ length }, (_, n) => exampleOf(run, group, side, n));
  return [{ kind: 'keyless', severity: 'info', side, message: what, count, examples }];
}

/** Both sides have keys, and share none. Seeing one of each is often explanation enough. */
export function noMatch(run: Tallied): Finding[] {
  const { matched, unmatched, sides } = run.tally;
  if (matched.count > 0 || SIDES.some((side) => unmatched[side].count === 0)) return [];
  const commonest = both((side) => unmatched[side].groups[0]!);
  return [
    {
      kind: 'no-match',
      severity: 'warning',
      message: message('noMatch', { files: fileNames(run.tables), ...both((side) => labelOf(run, commonest[side])) }),
      count: sides.left.records + sides.right.records,
      examples: SIDES.map((side) => exampleOf(run, commonest[side], side)),
    },
  ];
}
