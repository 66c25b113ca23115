import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { reduce, resultOutput } from '../engine/reduce';
import { keyOrder } from '../engine/rowOrder';
import { runJob, type Shuffled } from '../engine/runJob';
import { checkOutputFile, saveOutput } from '../engine/saveOutput';
import type { Task } from '../engine/task';
import { clearBest, suggestKeys } from '../findings/keySuggestions';
import { keyArgument, quoteArgument } from '../join/commandLine';
import { both, type Both, type Join, type KeyPart } from '../join/description';
import { RULES } from '../join/joinTypes';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { DelimitedEncoder } from '../tables/delimited/encoder';
import { openTables } from '../tables/openTables';
import { checkFileTarget, checkFolderTarget, writePartFiles, writeWholeFile, type Target } from '../tables/outputFile';
import type { Table } from '../tables/table';
import { reportRun, summaryJson } from './report';
import { clearProgress, showProgress } from './terminal';

export interface OutputOptions {
  output?: string;
  parts?: string;
  outputDelimiter?: string;
  force?: boolean;
  maxRows?: number;
  summary?: string;
}

type Targets = Record<'output' | 'parts' | 'summary', Target | undefined>;

export async function runJoin(
  join: Join,
  options: OutputOptions,
  signal: AbortSignal,
  otherInputs: string[] = [],
): Promise<void> {
  const targets = await checkedTargets(join, options, otherInputs);
  const task = { signal, onProgress: showProgress };
  const tables = await openTables(join);
  const on = join.on.length > 0 ? join.on : chooseKey(tables);
  const run = await runJob(tables, { ...join, on }, task);
  await writeResult(run, join, options, targets, task);
  if (targets.summary) await writeWholeFile(targets.summary, summaryJson(run, join.type));
  reportRun(run, join.type, options.output ?? options.parts);
}

/** Refuses a bad destination before any work is done. */
async function checkedTargets(join: Join, options: OutputOptions, otherInputs: string[]): Promise<Targets> {
  const inputs = [join.left.path, join.right.path, ...otherInputs];
  const [output, parts, summary] = [options.output, options.parts, options.summary].map((file) =>
    file === undefined ? undefined : { path: file, replace: options.force ?? false, inputs },
  );
  const result = output ?? parts;
  if (parts && join.order !== 'key') throw new JoinError(message('cliPartsInKeyOrder'), { usage: true });
  if (result && summary && path.relative(result.path, summary.path) === '') {
    throw new JoinError(message('cliSameOutputs'), { usage: true });
  }
  if (output) await checkOutputFile(output);
  if (parts) await checkFolderTarget(parts);
  if (summary) await checkFileTarget(summary);
  return { output, parts, summary };
}

function chooseKey(tables: Both<Table>): KeyPart[] {
  const suggestions = suggestKeys(tables);
  const best = clearBest(suggestions);
  if (best) return best.on;
  const shell = process.platform === 'win32' ? 'powershell' : 'posix';
  const candidates = suggestions.map(({ on, matchRate }) => ({
    option: on.map((part) => `--on ${quoteArgument(keyArgument(part), shell)}`).join(' '),
    percent: both((side) => Math.round(100 * matchRate[side])),
  }));
  throw new JoinError(message('cliNoClearKey', { candidates }));
}

async function writeResult(
  run: Shuffled,
  join: Join,
  options: OutputOptions,
  targets: Targets,
  task: Task,
): Promise<void> {
  const output = resultOutput(run, join, options.maxRows);
  if (targets.output) return saveOutput(run, output, targets.output, task, options.outputDelimiter);
  const encoder = new DelimitedEncoder(options.outputDelimiter ?? ',', false);
  if (!targets.parts) {
    // A bar would be mixed into the rows on a terminal.
    clearProgress();
    return pipeline(reduce(run, output, encoder, { signal: task.signal }), process.stdout, { end: false });
  }
  const parts = Array.from({ length: join.reducers }, (_, reducer) => {
    const order = keyOrder(run.groups, RULES[join.type], run.groups.ofReducer(reducer));
    return reduce(run, { ...output, order, header: false }, encoder, task);
  });
  return writePartFiles(targets.parts, parts);
}
