// What there is to say of a range or as-of join. Its keys are meant to repeat, so it speaks of rows and their partners.
import { uniqueSides, type Job } from '../join/description';
import { onlyRows, RULES } from '../join/joinTypes';
import { JoinError, EXAMPLES_PER_FINDING, type Example, type Finding } from '../join/problem';
import { fileNames } from '../join/sideNames';
import { opposite, SIDES, type Side } from '../join/sides';
import { message } from '../messages';
import { exampleOf, type Counted } from './counted';
import { keyless } from './unmatched';

/** A side marked 1 gives no record of the other side more than one partner. */
export function checkPartners({ tables, tally }: Counted, { expect }: Pick<Job, 'expect'>): void {
  for (const side of uniqueSides(expect)) {
    const extra = tally.rows.inner - tally.sides[opposite(side)].matched;
    if (extra === 0) continue;
    const files = { file: tables[opposite(side)].name, other: tables[side].name };
    throw new JoinError(message('partnersNotAsExpected', { ...files, expect: expect!, extra }), {
      remedy: { option: 'expect' },
    });
  }
}

export function explainCompared(run: Counted, { on }: Pick<Job, 'on'>): Finding[] {
  return [...partners(run, on), ...SIDES.flatMap((side) => [...unpartnered(run, side), ...keyless(run, side)])];
}

function partners(run: Counted, on: Job['on']): Finding[] {
  const { sides, rows, matched } = run.tally;
  const { left: leftFile, right: rightFile } = fileNames(run.tables);
  const count = sides.left.matched;
  if (count === 0) {
    if (SIDES.some((side) => sides[side].records === sides[side].keyless)) return [];
    const what = message('noPairPasses', { leftFile, rightFile });
    const all = sides.left.records + sides.right.records;
    return [{ kind: 'no-match', severity: 'warning', message: what, count: all, examples: [] }];
  }
  const examples = matched.groups.map((group) => ({ key: run.groups.key(group) }));
  const finding = { kind: 'relationship', severity: 'info', count, examples } as const;
  if (rows.inner === count) return [{ ...finding, message: message('onePartnerEach', { count, leftFile, rightFile }) }];
  const what = message('severalPartners', { count, leftFile, rightFile, pairs: rows.inner });
  const asOf = on.map((part) => (part.sign ? { ...part, closest: true } : part));
  const remedy = run.comparisons!.length === 1 ? ({ option: 'on', value: asOf } as const) : undefined;
  return [{ ...finding, message: what, remedy }];
}

function unpartnered(run: Counted, side: Side): Finding[] {
  const { groups, tally, tables } = run;
  const { unmatched, keyless, records } = tally.sides[side];
  const count = unmatched - keyless;
  if (count === 0) return [];
  const examples = tally.unmatched[side].best.flatMap(({ group, size }): Example[] => {
    const alone = groups.pairings(group, onlyRows(`${side}Only`, RULES.full), 0, Math.min(size, EXAMPLES_PER_FINDING));
    return alone.map((row) => exampleOf(run, group, side, row[side]!));
  });
  const what = message('rowsWithNoPartner', { file: tables[side].name, count, records });
  return [
    {
      kind: 'unmatched',
      severity: 'info',
      side,
      message: what,
      count,
      examples: examples.slice(0, EXAMPLES_PER_FINDING),
    },
  ];
}
