import { fstatSync } from 'node:fs';
import path from 'node:path';
import { checkedOutput } from '../engine/results/output';
import { DEFAULT_MEMORY, type Resources } from '../engine/runtime/budget';
import { workspaceFor } from '../app/runJob';
import type { Joined } from '../engine/results/joined';
import { outputPieces, saveOutput, saveParts, saveRejects } from '../app/saveOutput';
import type { Task } from '../engine/runtime/task';
import { readSplitsOn } from '../engine/tasks';
import { isAddress } from '../join/inputs/address';
import { stepsOf } from '../join/chain';
import { inputsOf, type Join } from '../join/description';
import { claimedFormat } from '../join/inputs/formats';
import { chosenReducers } from '../join/hadoop';
import { Servers } from '../app/servers';
import { writeWholeFile } from '../tables/output/outputFile';
import { ACCESS } from './access';
import { DIST } from './dist';
import { warnOfIdleSalting } from './idleOptions';
import { openKeyed } from './openKeyed';
import { checkedTargets, usesHadoop, type RunOptions, type Targets } from './options';
import { readsPipe, withPipesKept } from './pipes';
import { reportRun, summaryJson } from './report';
import { reportsOf, runSteps } from './runSteps';
import { readingsOf } from './signs';
import { beQuiet, print, showProgress } from './terminal';

export async function runJoin(
  asked: Join,
  options: RunOptions,
  signal: AbortSignal,
  otherInputs: string[] = [],
): Promise<void> {
  if (options.quiet) beQuiet();
  const targets = await checkedTargets(asked, options, otherInputs);
  const resources = resourcesFor(asked, options);
  await withPipesKept(asked, { tempDir: options.tempDir, signal }, (join) =>
    Servers.use({ ...ACCESS, tempDir: options.tempDir }, signal, async (servers) => {
      if (!usesHadoop(join, options)) return joinHere(servers, join, { ...options, ...resources }, targets, signal);
      const { joinOnHadoop } = await import('./hadoopJoin');
      const reducers = options.reducers ?? chosenReducers(join);
      await joinOnHadoop(servers, join, { options, targets, reducers, signal });
    }),
  );
}

async function joinHere(
  servers: Servers,
  asked: Join,
  options: RunOptions & Resources,
  targets: Targets,
  signal: AbortSignal,
): Promise<void> {
  const task = { signal, onProgress: showProgress };
  const workspace = await workspaceFor(asked, options, {}, servers.all);
  try {
    const access = { signal, servers: servers.all, readSplits: readSplitsOn(workspace) };
    const keyed = await openKeyed(asked, options, access);
    if (options.typed) warnOfIdleSalting(asked);
    const join = { ...keyed.join, setAside: keyed.join.setAside || !!targets.rejects };
    // A page shows whole records.
    const steps = await runSteps(workspace, { ...keyed, join }, task, { ...options, readsAllColumns: !!targets.html });
    // A map-side join reads an input as it writes, and a page needs the key groups whatever the strategy.
    if (!targets.html && steps.every(({ step }) => step.strategy !== 'map-side')) await servers.closeDatabases();
    const { run } = steps.at(-1)!;
    const wasReadToEnd = await writeResult(run, join, options, targets, task);
    if (targets.rejects)
      await saveRejects(
        steps.map((step) => step.run),
        targets.rejects,
      );
    if (targets.summary || wasReadToEnd) {
      const reports = await reportsOf(steps, task);
      if (targets.summary) await writeWholeFile(targets.summary, summaryJson(reports));
      if (wasReadToEnd) reportRun(reports, options.output ?? options.parts);
    }
    if (targets.html) await (await import('./handout')).saveHandout(steps, join, targets.html, task);
  } finally {
    await workspace.close();
  }
}

function resourcesFor(
  join: Join,
  { threads, memory = DEFAULT_MEMORY, tempDir, format = 'csv', output = `.${format}` }: RunOptions,
) {
  // The other formats hold pages, shared strings or cells as they go, so half of the budget is left to them.
  const isAllDelimited =
    !readsPipe(join) &&
    [...inputsOf(join).map((input) => input.path), output].every(
      (file) => !isAddress(file) && claimedFormat(file) === undefined,
    );
  // So does a sweep, with its index of each group.
  const mayCompare = stepsOf(join).some(({ on }) => on.some((part) => part.sign ?? readingsOf(part).length > 1));
  return {
    threads,
    memory: isAllDelimited && !mayCompare ? memory : memory / 2,
    tempDir,
    workerScript: path.join(DIST, 'worker.js'),
  };
}

/** Gives false if whoever reads standard output left early. The other outputs are still due. */
async function writeResult(
  run: Joined,
  join: Join,
  { outputDelimiter: delimiter, maxRows, format = 'csv' }: RunOptions,
  targets: Targets,
  task: Task,
): Promise<boolean> {
  const output = { ...(await checkedOutput(run, join, task, maxRows)), isLast: !targets.html };
  if (targets.parts) await saveParts(run, output, targets.parts, task, delimiter);
  if (targets.output) await saveOutput(run, output, targets.output, task, delimiter);
  if (targets.parts || targets.output) return true;
  // A bar would be mixed into the rows, where they go to a terminal or to a program that shows them.
  const watched = fstatSync(process.stdout.fd).isFile() ? task : { signal: task.signal };
  return print(outputPieces(run, output, format, watched, delimiter), task.signal);
}
