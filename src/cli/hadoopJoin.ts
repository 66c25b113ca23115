import { hadoopChain } from '../app/hadoopChain';
import { exportJob } from '../hadoop/exportJob';
import type { Destination } from '../hadoop/fetchResult';
import { runOnHadoop } from '../hadoop/runOnHadoop';
import { isInHdfs } from '../join/inputs/address';
import type { Join } from '../join/description';
import { checkForHadoop, unsplitFile, type HadoopProgress } from '../join/hadoop';
import { JoinError } from '../join/problem';
import { message, t, translate } from '../messages';
import type { Servers } from '../app/servers';
import { writeWholeFile } from '../tables/output/outputFile';
import { openKeyed } from './openKeyed';
import type { RunOptions, Targets } from './options';
import { describeProblem, reportRun, summaryJson } from './report';
import { print, say, showBar, warn } from './terminal';

const LOCAL_OPTIONS = {
  html: '--html',
  rejects: '--rejects',
  threads: '--threads',
  memory: '--memory',
  tempDir: '--temp-dir',
};

interface HadoopCommand {
  options: RunOptions;
  targets: Targets;
  /** Left out, it grows with the inputs. */
  reducers?: number;
  signal: AbortSignal;
}

export async function joinOnHadoop(servers: Servers, asked: Join, command: HadoopCommand): Promise<void> {
  const { options, targets, signal } = command;
  const { outputDelimiter: delimiter, maxRows, exportJob: project } = options;
  checkForHadoop(asked);
  for (const [field, option] of Object.entries(LOCAL_OPTIONS)) {
    if (field in options) throw new JoinError(message('cliNotOnHadoop', { option }), { usage: true });
  }
  const { join, inputs, steps } = await openKeyed(asked, options, { signal, servers: servers.all });
  // Only now is it known whether a typed sign compares, or is part of a name.
  checkForHadoop(join);
  const chain = await hadoopChain(join, inputs, command.reducers);
  for (const problem of inputs.flatMap(({ info }, n) => unsplitFile(n === 0 ? 'left' : 'right', info) ?? [])) {
    warn(t('cliWarning', { text: describeProblem(problem) }));
  }
  if (project !== undefined) {
    await exportJob({ ...chain, delimiter, javaSources: servers.access.javaSources }, project);
    return say(t('jobExported', { file: project }));
  }

  const to = destination(command);
  const outcome = await runOnHadoop(servers, { ...chain, to, delimiter, maxRows }, follower('print' in to));
  const reports = chain.steps.map(({ join: { type, match }, ...keyed }, n) => {
    const counters = Object.fromEntries(outcome.steps[n]!.counters.map(({ name, value }) => [name, value]));
    return { ...keyed, ...outcome.steps[n]!, counters, type, match, isGuess: steps[n]!.isGuess };
  });
  if (targets.summary) await writeWholeFile(targets.summary, summaryJson(reports));
  for (const [n, step] of outcome.steps.entries()) {
    if (steps.length > 1) say(t('cliStep', { step: n + 1, steps: steps.length }));
    say(t('cliCounters', step));
    say(translate(step.ran));
  }
  reportRun(reports, options.output ?? options.parts);
}

function destination({ options, targets: { output, parts }, signal }: HadoopCommand): Destination {
  const named = options.output ?? options.parts;
  if (named !== undefined && isInHdfs(named)) return { hdfs: named };
  if (output) return { file: output };
  return parts ? { parts } : { format: options.format, print: async (text) => void (await print(text, signal)) };
}

/** Says what is news, and shows the rest as a bar. */
function follower(isPrinted: boolean): (progress: HadoopProgress) => void {
  const said = new Set<string>();
  const sayOnce = (text: string, job = ''): void => {
    if (!said.has(job + text)) say(text);
    said.add(job + text);
  };
  return ({ phase, done, step, application, trackingUrl, waitingFor }) => {
    if (step) sayOnce(t('cliStep', { step: step.index + 1, steps: step.count }));
    if (phase === 'counting') sayOnce(t('hadoopPhase', { phase }), application);
    if (application) sayOnce(t('cliSubmitted', { application, trackingUrl }));
    if (waitingFor) sayOnce(t('waitingForServer', { server: waitingFor }));
    if (phase === 'joining' && application) {
      const { map, reduce } = done;
      const detail =
        reduce === undefined
          ? t('mapAlone', { percent: Math.floor(100 * map) })
          : t('cliMapAndReduce', { map, reduce });
      if (process.stderr.isTTY) showBar('hadoop', (map + (reduce ?? map)) / 2, detail);
      else sayOnce(detail, application);
    }
    if (phase === 'counting') showBar('hadoop', done.counting ?? 0);
    // A bar would be mixed into printed rows.
    if (phase === 'staging' || (phase === 'fetching' && !isPrinted)) showBar(phase, done[phase] ?? 0);
  };
}
