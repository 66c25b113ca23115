import { fstatSync } from 'node:fs';
import path from 'node:path';
import { resultOutput } from '../engine/output';
import { DEFAULT_MEMORY, type Resources } from '../engine/plan';
import { reduceToText } from '../engine/reducePhase';
import { keyTables, runJob, workspaceFor, type Shuffled } from '../engine/runJob';
import { checkOutputFile, saveOutput, saveParts, saveRejects } from '../engine/saveOutput';
import type { Task } from '../engine/task';
import { clearBest, suggestKeys } from '../findings/keySuggestions';
import { resultColumns } from '../join/columns';
import { jobArguments } from '../join/commandLine';
import { both, type Both, type Join, type KeyPart } from '../join/description';
import { claimedFormat } from '../join/formats';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { openTables } from '../tables/openTables';
import { checkFileTarget, checkFolderTarget, writeWholeFile, type Target } from '../tables/outputFile';
import type { Table } from '../tables/table';
import { saveHandout } from './handout';
import { reportRun, summaryJson, typed } from './report';
import { print, showProgress } from './terminal';

/** This module is bundled into dist/cli.js. */
const DIST = import.meta.dirname;

export interface RunOptions extends Pick<Resources, 'threads' | 'memory' | 'tempDir'> {
  output?: string;
  parts?: string;
  outputDelimiter?: string;
  force?: boolean;
  maxRows?: number;
  summary?: string;
  rejects?: string;
  html?: string;
}

type Targets = Record<'output' | 'parts' | 'summary' | 'rejects' | 'html', Target | undefined>;

export async function runJoin(
  join: Join,
  options: RunOptions,
  signal: AbortSignal,
  otherInputs: string[] = [],
): Promise<void> {
  const targets = await checkedTargets(join, options, otherInputs);
  const task = { signal, onProgress: showProgress };
  const workspace = await workspaceFor(join, resourcesFor(join, options));
  try {
    const sources = await openTables(join, {}, signal);
    const on = join.on.length > 0 ? join.on : chooseKey(sources);
    // A misspelt column is better refused before the run than after it.
    resultColumns(keyTables(sources, on), join);

    const run = await runJob(workspace, sources, { ...join, on, setAside: join.setAside || !!targets.rejects }, task);
    await writeResult(run, join, options, targets, task);
    if (targets.rejects) await saveRejects(run, targets.rejects);
    if (targets.summary) await writeWholeFile(targets.summary, summaryJson(run, join.type));
    reportRun(run, join.type, options.output ?? options.parts);
    if (targets.html) await saveHandout(run, { ...join, on }, targets.html, DIST);
  } finally {
    await workspace.close();
  }
}

function resourcesFor({ left, right }: Join, { threads, memory = DEFAULT_MEMORY, tempDir, output = '' }: RunOptions) {
  // The other formats' readers and writers make an object of every cell, so most of the budget is left to them.
  const isAllDelimited = [left.path, right.path, output].every((file) => claimedFormat(file) === undefined);
  const keptBytes = isAllDelimited ? undefined : memory / 4;
  return { threads, memory, tempDir, keptBytes, workerScript: path.join(DIST, 'worker.js') };
}

/** Refuses a bad destination before any work is done. */
async function checkedTargets(join: Join, options: RunOptions, otherInputs: string[]): Promise<Targets> {
  const inputs = [join.left.path, join.right.path, ...otherInputs];
  const files = [options.output, options.parts, options.summary, options.rejects, options.html];
  const [output, parts, summary, rejects, html] = files.map((file) =>
    file === undefined ? undefined : { path: file, replace: options.force ?? false, inputs },
  );
  if (parts && join.order !== 'key') throw new JoinError(message('cliPartsInKeyOrder'), { usage: true });
  // Windows and macOS take two names that differ only in case for one file.
  const names = files.flatMap((file) => (file === undefined ? [] : path.resolve(file).toLowerCase()));
  if (new Set(names).size < names.length) throw new JoinError(message('cliSameOutputs'), { usage: true });
  if (output) await checkOutputFile(output);
  if (parts) await checkFolderTarget(parts);
  for (const target of [summary, rejects, html]) if (target) await checkFileTarget(target);
  return { output, parts, summary, rejects, html };
}

function chooseKey(tables: Both<Table>): KeyPart[] {
  const suggestions = suggestKeys(tables);
  const best = clearBest(suggestions);
  if (best) return best.on;
  const candidates = suggestions.map(({ on, matchRate }) => ({
    option: typed(jobArguments({ on })),
    percent: both((side) => Math.round(100 * matchRate[side])),
  }));
  throw new JoinError(message('cliNoClearKey', { candidates }));
}

async function writeResult(
  run: Shuffled,
  join: Join,
  { outputDelimiter: delimiter, maxRows }: RunOptions,
  targets: Targets,
  task: Task,
): Promise<void> {
  if (targets.parts) return saveParts(run, join, targets.parts, task, { delimiter, maxRows });
  const output = resultOutput(run, join, maxRows);
  if (targets.output) return saveOutput(run, output, targets.output, task, delimiter);
  // A bar would be mixed into the rows, where they go to a terminal or to a program that shows them.
  const watched = fstatSync(process.stdout.fd).isFile() ? task : { signal: task.signal };
  return print(reduceToText(run, output, delimiter ?? ',', watched), task.signal);
}
