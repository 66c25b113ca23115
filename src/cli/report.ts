import { ColumnNames } from '../join/columns/columnNames';
import { namedKey, type KeyedTables, type Schema } from '../join/columns/columns';
import { jobArguments, keyArgument, readingArguments } from '../join/command/arguments';
import { keyColumnArgument } from '../join/command/commandLine';
import { quoteArgument } from '../join/command/shells';
import { hasSign } from '../join/keys/comparisons';
import type { Job } from '../join/description';
import type { Changes } from '../join/diff/changes';
import { both, SIDES, type Both } from '../join/sides';
import { RULES, type JoinType } from '../join/joinTypes';
import { keyingOf, rulesByType } from '../join/keys/keying';
import type { MatchRule } from '../join/keys/matching';
import type { TableInfo } from '../join/inputs/preview';
import type { Finding, Problem } from '../join/problem';
import { needsValue, type Remedy } from '../join/remedy';
import type { JoinAccount } from '../join/run/run';
import { fanOut, stepCounts } from '../join/run/stepCounts';
import { t, translate, type MessageId } from '../messages';
import { inertJson } from '../messages/format';
import { changesSummary, describeChanges } from './reportDiff';
import { say, warn } from './terminal';

/** A finished join or one step of a chain, on either engine. */
export interface Report extends KeyedTables, JoinAccount {
  tables: Both<TableInfo>;
  counters: Record<string, number>;
  tasks?: { kind: 'mapper' | 'reducer'; records: number; bytes: number }[];
  type: JoinType;
  /** The rules that were asked for, or guessed with the key. */
  match?: MatchRule[];
  isGuess?: boolean;
  changes?: Changes;
}

const OPTION_THAT_ALLOWS: Partial<Record<MessageId, string>> = {
  outputExists: '--force',
  resultTooLarge: '--max-rows',
  resultPassedLimit: '--max-rows',
  heldTooLarge: '--memory',
  filterTooLarge: '--memory',
  cannotSpill: '--temp-dir',
  mysqlDenied: 'MYSQL_PWD',
  postgresDenied: 'PGPASSWORD',
};

/** Arguments as the user would type them here. */
export const typed = (words: string[]): string =>
  words.map((word) => quoteArgument(word, process.platform === 'win32' ? 'powershell' : 'posix')).join(' ');

/** The options that name a key, whatever its columns are called. */
export function keyOptions({ on, match }: Pick<Job, 'on' | 'match'>, tables?: Both<Schema>): string {
  const names = tables && new ColumnNames(tables);
  const typeable = names
    ? on.map((part) => ({ ...part, ...both((side) => keyColumnArgument(names, side, part[side])) }))
    : on;
  return typed(jobArguments({ on: typeable, match }));
}

function optionsFor(remedy: Remedy, tables?: Both<Schema>): string {
  if (needsValue(remedy)) return `--${remedy.side}-${remedy.option}`;
  const change = remedy as Remedy;
  if (change.option === 'on') return keyOptions({ on: change.value, match: change.match }, tables);
  if (change.option === 'strategy') return `--strategy ${change.value}`;
  const { side, option, value } = change;
  return typed(side ? readingArguments(side, { [option]: value }) : jobArguments({ [option]: value }));
}

export function describeProblem(
  { message, remedy, alternative, step, pairs = [] }: Problem & Pick<Finding, 'pairs'>,
  tables?: Both<Schema>,
): string {
  const remedies = [remedy, alternative].flatMap((one) => (one ? optionsFor(one, tables) : []));
  const options = [
    ...remedies,
    typed(jobArguments({ pairs: pairs.slice(0, 1) })),
    OPTION_THAT_ALLOWS[message.id] ?? '',
  ].filter((option) => option !== '');
  const text = options.length > 0 ? `${translate(message)} ${t('cliSeeOption', { options })}` : translate(message);
  return step ? t('inStep', { step: step.index + 1, input: step.input, text }) : text;
}

const withFanOuts = (steps: Report[]): Report[] =>
  steps.length === 1
    ? steps
    : steps.map((step) => ({
        ...step,
        findings: [...step.findings, ...fanOut(step, step.type, step.tables.right.name)],
      }));

export function reportRun(steps: Report[], file?: string): void {
  for (const [n, step] of withFanOuts(steps).entries()) {
    if (steps.length > 1) say(t('cliStep', { step: n + 1, steps: steps.length }));
    reportStep(step, n === steps.length - 1 ? file : undefined);
  }
}

/** A few lines that hold what the informative findings say, and then each warning. */
function reportStep(report: Report, file?: string): void {
  const { tables, sides, rows, blankRows, findings, type, match, isGuess } = report;
  for (const side of SIDES.filter((each) => !tables[each].joined)) {
    say(t('cliTableRead', { table: tables[side], records: sides[side].records, blankRows: blankRows[side] }));
  }
  const on = namedKey(report);
  const key = on.map(keyArgument).join(', ');
  if (report.changes) for (const line of describeChanges(report, report.changes, key, file)) say(line);
  else say(t('cliJoined', { type, key, rows: rows[type], file }));
  if (isGuess) say(t('cliKeyGuessed', { options: keyOptions({ on, match }, tables) }));
  for (const implied of rulesByType(report, match)) say(t('ruleByType', implied));
  for (const finding of findings) {
    if (finding.severity === 'warning') continue;
    const isNote = finding.kind === 'similar-keys' && finding.severity === 'info';
    if (finding.kind === 'relationship' || isNote) say(translate(finding.message));
    if (finding.kind !== 'unmatched' && finding.kind !== 'keyless') continue;
    say(t('cliUnmatched', { text: translate(finding.message), kept: RULES[type].unmatched[finding.side!], type }));
  }
  for (const finding of findings) {
    if (finding.severity === 'warning') warn(t('cliWarning', { text: describeProblem(finding, tables) }));
  }
}

/** The last step's figures, and in a chain each step's too. */
export function summaryJson(reports: Report[]): string {
  const steps = withFanOuts(reports).map((step) => ({
    input: step.tables.right.name,
    type: step.type,
    flow: stepCounts(step, step.type),
    ...summaryOf(step),
  }));
  const summary = steps.length === 1 ? summaryOf(reports[0]!) : { ...steps.at(-1), steps };
  return `${inertJson(JSON.stringify(summary, undefined, 2))}\n`;
}

function summaryOf(report: Report) {
  const { type, tables, rows, sides, counters, findings, match, isGuess = false } = report;
  const keying = keyingOf(report, { match });
  return {
    key: {
      guessed: isGuess,
      parts: keying.left.map(({ matching }, part) => ({
        ...both((side) => tables[side].columns[keying[side][part]!.column]),
        match: matching.match ?? [],
      })),
      comparisons: report.comparisons && namedKey(report).filter(hasSign),
    },
    ...(report.changes ? { changes: changesSummary(report, report.changes) } : { rows }),
    sides: both((side) => {
      const { records, matched: found, unmatched: alone, keyless } = sides[side];
      const { matched, unmatched } = RULES[type];
      const keepsMatched = matched === 'pairs' || (matched === 'left once' && side === 'left');
      const dropped = (keepsMatched ? 0 : found) + (unmatched[side] ? 0 : alone);
      return { records, matched: found, unmatched: alone, keyless, dropped };
    }),
    counters: { ...counters, REDUCE_OUTPUT_RECORDS: rows[type] },
    tasks: report.tasks,
    findings: findings.map((finding) => {
      const { kind, severity, side, count, estimated = false, examples, pairs } = finding;
      return { kind, severity, message: describeProblem(finding, tables), side, count, estimated, examples, pairs };
    }),
  };
}
