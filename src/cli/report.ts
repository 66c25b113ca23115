import type { KeyedTables } from '../join/columns';
import { jobArguments, keyArgument, quoteArgument, readingArguments } from '../join/commandLine';
import { both, SIDES, type Both } from '../join/description';
import { RULES, type JoinType } from '../join/joinTypes';
import type { TableInfo } from '../join/preview';
import type { Problem } from '../join/problem';
import { needsValue, type Remedy } from '../join/remedy';
import type { JoinAccount } from '../join/run';
import { t, translate, type MessageId } from '../messages';
import { say } from './terminal';

/** A finished join, on either engine. */
export interface Report extends KeyedTables, JoinAccount {
  tables: Both<TableInfo>;
  counters: Record<string, number>;
}

const OPTION_THAT_ALLOWS: Partial<Record<MessageId, string>> = {
  outputExists: '--force',
  resultTooLarge: '--max-rows',
  resultPassedLimit: '--max-rows',
  cannotSpill: '--temp-dir',
  mysqlDenied: 'MYSQL_PWD',
};

/** Arguments as the user would type them here. */
export const typed = (words: string[]): string =>
  words.map((word) => quoteArgument(word, process.platform === 'win32' ? 'powershell' : 'posix')).join(' ');

function optionsFor(remedy: Remedy): string {
  if (needsValue(remedy)) return `--${remedy.side}-${remedy.option}`;
  const { side, option, value } = remedy as Remedy;
  return typed(side ? readingArguments(side, { [option]: value }) : jobArguments({ [option]: value }));
}

export function describeProblem({ message, remedy, alternative }: Problem): string {
  const remedies = [remedy, alternative].flatMap((one) => (one ? optionsFor(one) : []));
  const options = [...remedies, OPTION_THAT_ALLOWS[message.id] ?? ''].filter((option) => option !== '');
  return options.length > 0 ? `${translate(message)} ${t('cliSeeOption', { options })}` : translate(message);
}

/** A few lines that hold what the informative findings say, and then each warning. */
export function reportRun(
  { tables, keyColumns, sides, rows, blankRows, findings }: Report,
  type: JoinType,
  file?: string,
): void {
  for (const side of SIDES) {
    say(t('cliTableRead', { table: tables[side], records: sides[side].records, blankRows: blankRows[side] }));
  }
  const key = keyColumns.left
    .map((_, part) => keyArgument(both((side) => tables[side].columns[keyColumns[side][part]!]!)))
    .join(', ');
  say(t('cliJoined', { type, key, rows: rows[type], file }));
  for (const finding of findings) {
    if (finding.kind === 'relationship') say(translate(finding.message));
    if (finding.kind !== 'unmatched' && finding.kind !== 'keyless') continue;
    say(t('cliUnmatched', { text: translate(finding.message), kept: RULES[type].unmatched[finding.side!], type }));
  }
  for (const finding of findings) {
    if (finding.severity === 'warning') say(t('cliWarning', { text: describeProblem(finding) }));
  }
}

export function summaryJson({ rows, sides, counters, findings }: Report, type: JoinType): string {
  const summary = {
    rows,
    sides: both((side) => {
      const { records, matched: found, unmatched: alone, keyless } = sides[side];
      const { matched, unmatched } = RULES[type];
      const keepsMatched = matched === 'pairs' || (matched === 'left once' && side === 'left');
      const dropped = (keepsMatched ? 0 : found) + (unmatched[side] ? 0 : alone);
      return { records, matched: found, unmatched: alone, keyless, dropped };
    }),
    counters: { ...counters, REDUCE_OUTPUT_RECORDS: rows[type] },
    findings: findings.map((finding) => {
      const { kind, severity, side, count, estimated = false, examples } = finding;
      return { kind, severity, message: describeProblem(finding), side, count, estimated, examples };
    }),
  };
  return `${JSON.stringify(summary, undefined, 2)}\n`;
}
