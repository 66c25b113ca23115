import { message } from '../../messages';
import { RULES, type JoinType } from '../joinTypes';
import type { Finding, Problem } from '../problem';
import type { JoinAccount } from './run';

export type StepAccount = Pick<JoinAccount, 'rows' | 'sides'>;

/** How far a chain got: an account of each step that finished, and what stopped the next. */
export interface ChainOutcome {
  accounts: StepAccount[];
  problem?: Problem;
}

/** What one step of a chain does to the rows so far: `before − lost + repeated + added = after`. */
export interface StepCounts {
  before: number;
  matched: number;
  lost: number;
  /** The copies that are made of rows with several partners. */
  repeated: number;
  /** Rows of the new input alone. */
  added: number;
  after: number;
}

export function stepCounts({ rows, sides }: StepAccount, type: JoinType): StepCounts {
  const rule = RULES[type];
  const { records, matched, unmatched } = sides.left;
  return {
    before: records,
    matched,
    lost: (rule.matched === 'nothing' ? matched : 0) + (rule.unmatched.left ? 0 : unmatched),
    repeated: rule.matched === 'pairs' ? rows.inner - matched : 0,
    added: rule.unmatched.right ? sides.right.unmatched : 0,
    after: rows[type],
  };
}

/** Unlike other findings it depends on the type, since a semi join repeats nothing. */
export function fanOut(account: StepAccount & { findings: Finding[] }, type: JoinType, file: string): Finding[] {
  const { before, repeated, after } = stepCounts(account, type);
  if (repeated === 0) return [];
  const what = message('fanOut', { before, after, repeated, file });
  const { examples = [] } =
    account.findings.find(({ kind }) => kind === 'many-to-many' || kind === 'relationship') ?? {};
  return [{ kind: 'fan-out', severity: 'warning', message: what, count: repeated, examples }];
}
