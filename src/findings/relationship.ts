import { namedKey } from '../join/columns/columns';
import { keyArgument } from '../join/command/arguments';
import { uniqueSides, type Job } from '../join/description';
import { SIDES } from '../join/sides';
import { JoinError, type Finding } from '../join/problem';
import { fileNames } from '../join/sideNames';
import { message } from '../messages';
import { exampleOf, labelOf, sizedKey, type Tallied } from './counted';

/** As a check, it holds for every key of a side, matched or not. */
export function checkExpectation(run: Tallied, { expect }: Pick<Job, 'expect'>): void {
  if (!expect) return;
  for (const side of uniqueSides(expect)) {
    const { groups, count: keys } = run.tally.repeated[side];
    const [group] = groups;
    if (group === undefined) continue;
    const times = run.groups.size(group)[side];
    const what = message('notAsExpected', {
      file: run.tables[side].name,
      expect,
      key: labelOf(run, group),
      times,
      keys,
    });
    throw new JoinError(what, { place: exampleOf(run, group, side, 1).place, remedy: { option: 'expect' } });
  }
}

/** A key is guessed from a sample, which can miss the few values that repeat on both sides. */
export function checkGuess(run: Tallied): void {
  const [group] = run.tally.manyToMany.groups;
  if (group === undefined) return;
  throw new JoinError(
    message('cliGuessMultiplies', { key: namedKey(run).map(keyArgument).join(', '), blame: sizedKey(run, group) }),
  );
}

/** How the matched keys repeat. Only a key that repeats on both sides multiplies rows, so only that is a warning. */
export function relationship(run: Tallied): Finding[] {
  const { matched, manyToMany, manyToManyRecords, sides } = run.tally;
  const leaders = manyToMany.count > 0 ? manyToMany.groups : matched.groups;
  if (leaders[0] === undefined) return [];
  const largest = sizedKey(run, leaders[0]);
  const examples = leaders.map((group) => exampleOf(run, group, 'left'));
  if (manyToMany.count > 0) {
    const what = message('keysOnBothSidesRepeat', { keys: manyToMany.count, ...largest });
    return [{ kind: 'many-to-many', severity: 'warning', message: what, count: manyToManyRecords, examples }];
  }
  const [left, right] = SIDES.map((side) => (sides[side].matched > matched.count ? 'm' : '1'));
  const rows = { left: sides.left.matched, right: sides.right.matched };
  const what = message('relationship', {
    files: fileNames(run.tables),
    shape: `${left!}:${right!}`,
    keys: matched.count,
    rows,
    largest,
  });
  return [{ kind: 'relationship', severity: 'info', message: what, count: rows.left + rows.right, examples }];
}
