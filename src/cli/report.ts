import type { Shuffled } from '../engine/runJob';
import { keyArgument } from '../join/commandLine';
import { both, SIDES } from '../join/description';
import { RULES, type JoinType } from '../join/joinTypes';
import type { Problem, Remedy } from '../join/problem';
import { t, translate, type MessageId } from '../messages';
import { say } from './terminal';

const OPTION_THAT_ALLOWS: Partial<Record<MessageId, string>> = {
  outputExists: '--force',
  resultTooLarge: '--max-rows',
};

function optionFor({ side, option, value }: Remedy): string {
  if (option === 'header') return `--${value ? '' : 'no-'}${side}-header`;
  return `--${side}-${option}${option === 'quote' ? ' none' : ''}`;
}

export function describeProblem({ message, remedy }: Problem): string {
  const option = remedy ? optionFor(remedy) : OPTION_THAT_ALLOWS[message.id];
  return option ? `${translate(message)} ${t('cliSeeOption', { option })}` : translate(message);
}

export function reportRun(
  { tables, keyColumns, tally, blankRows, findings }: Shuffled,
  type: JoinType,
  file?: string,
): void {
  for (const side of SIDES) {
    say(t('cliTableRead', { table: tables[side], records: tally.sides[side].records, blankRows: blankRows[side] }));
  }
  const key = keyColumns.left
    .map((_, part) => keyArgument(both((side) => tables[side].columns[keyColumns[side][part]!]!)))
    .join(', ');
  say(t('cliJoined', { type, key, rows: tally.rows[type], file }));
  const unmatched = both((side) => tally.sides[side].unmatched);
  if (unmatched.left + unmatched.right > 0) say(t('cliUnmatched', { unmatched, kept: RULES[type].unmatched }));
  for (const finding of findings) say(t('cliWarning', { text: describeProblem(finding) }));
}

export function summaryJson({ tally, groups, findings }: Shuffled, type: JoinType): string {
  const records = tally.sides.left.records + tally.sides.right.records;
  const summary = {
    rows: tally.rows,
    counters: {
      MAP_INPUT_RECORDS: records,
      MAP_OUTPUT_RECORDS: records,
      REDUCE_INPUT_GROUPS: groups.count,
      REDUCE_INPUT_RECORDS: records,
      REDUCE_OUTPUT_RECORDS: tally.rows[type],
    },
    findings: findings.map((finding) => ({ kind: finding.kind, message: describeProblem(finding) })),
  };
  return `${JSON.stringify(summary, undefined, 2)}\n`;
}
