// What is to be said of two versions of a table.
import type { SharedColumn } from '../join/columns/columns';
import type { Job } from '../join/description';
import { unsharedColumns } from '../join/diff/sharedColumns';
import { withRule } from '../join/keys/matching';
import { JoinError, type Finding, type FindingKind, type Remedy } from '../join/problem';
import { SIDES } from '../join/sides';
import { message } from '../messages';
import { exampleOf, labelOf, type Tallied } from './counted';

/** Which of two rows became which could only be guessed. */
export function refuseRepeats(run: Tallied): void {
  for (const side of SIDES) {
    const { groups, count: keys } = run.tally.repeated[side];
    const [group] = groups;
    if (group === undefined) continue;
    const [first, second] = [0, 1].map((n) => exampleOf(run, group, side, n).place);
    const file = run.tables[side].name;
    const lines = first && second && [first, second].map(({ line, part }) => (part ? `${line} (${part})` : `${line}`));
    const repeat = { file, key: labelOf(run, group), times: run.groups.size(group)[side], lines, keys };
    throw new JoinError(message('diffRepeatedKey', repeat), { place: second });
  }
}

/** The counts of a diff say these better, or they allow for keys that repeat. */
const BESIDE_THE_POINT: FindingKind[] = ['relationship', 'unmatched', 'skew', 'better-key'];

/** A full join's findings, as they bear on a diff. */
export function explainDiff(
  run: Tallied,
  ofJoin: Finding[],
  shared: SharedColumn[],
  { diff, match }: Pick<Job, 'diff' | 'match'>,
): Finding[] {
  const unshared = unsharedColumns(run.tables, shared, diff?.ignore);
  const ofColumns = SIDES.filter((side) => unshared[side].length > 0).map((side): Finding => {
    const what = message('diffUnshared', { file: run.tables[side].name, columns: unshared[side] });
    const count = run.tally.sides[side].records;
    return { kind: 'unshared-columns', severity: 'warning', side, message: what, count, examples: [] };
  });
  // Several rows that lack a key of one part would all have the same key.
  const mayPair = run.keyColumns.left.length > 1 || SIDES.every((side) => run.tally.sides[side].keyless <= 1);
  const remedy: Remedy | undefined = mayPair ? { option: 'match', value: withRule(match, 'nulls') } : undefined;
  const ofRows = ofJoin
    .filter(({ kind }) => !BESIDE_THE_POINT.includes(kind))
    .map((finding): Finding => {
      const { kind, side, count } = finding;
      if (kind !== 'keyless' || !side) return finding;
      const what = message('diffKeyless', { file: run.tables[side].name, side, count });
      return {
        ...finding,
        severity: 'warning',
        message: what,
        remedy,
      };
    });
  return [...ofColumns, ...ofRows];
}
