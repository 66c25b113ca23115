import { keyTables } from '../tables/keyTables';
import { exportJob } from '../hadoop/exportJob';
import type { Destination } from '../hadoop/fetchResult';
import { runOnHadoop } from '../hadoop/runOnHadoop';
import { isInHdfs } from '../join/address';
import type { Join } from '../join/description';
import { both, SIDES } from '../join/sides';
import { checkForHadoop, reducersForSize, unsplitFile, type HadoopProgress } from '../join/hadoop';
import { JoinError } from '../join/problem';
import { message, t } from '../messages';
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
  const { inputs, steps, ...keyed } = await openKeyed(asked, options, { signal, servers: servers.all });
  const sources = { left: inputs[0]!, right: inputs[1]! };
  const join = { ...keyed.join, reducers: command.reducers ?? reducersForSize(both((side) => sources[side].info)) };
  for (const problem of SIDES.flatMap((side) => unsplitFile(side, sources[side].info) ?? [])) {
    warn(t('cliWarning', { text: describeProblem(problem) }));
  }
  if (project !== undefined) {
    await exportJob({ join, sources, delimiter, javaSources: servers.access.javaSources }, project);
    return say(t('jobExported', { file: project }));
  }

  const to = destination(command);
  const outcome = await runOnHadoop(servers, { join, sources, to, delimiter, maxRows }, follower('print' in to));
  const counters = Object.fromEntries(outcome.counters.map(({ name, value }) => [name, value]));
  const { type, match, on } = join;
  const reports = [{ ...keyTables(sources, on), ...outcome, counters, type, match, isGuess: steps[0]!.isGuess }];
  if (targets.summary) await writeWholeFile(targets.summary, summaryJson(reports));
  say(t('cliCounters', outcome));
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
  const sayOnce = (text: string): void => {
    if (!said.has(text)) say(text);
    said.add(text);
  };
  return ({ phase, done, application, trackingUrl, waitingFor }) => {
    if (application) sayOnce(t('cliSubmitted', { application, trackingUrl }));
    if (waitingFor) sayOnce(t('waitingForServer', { server: waitingFor }));
    if (phase === 'joining' && application) {
      const detail = t('cliMapAndReduce', done);
      if (process.stderr.isTTY) showBar('hadoop', (done.map + done.reduce) / 2, detail);
      else sayOnce(detail);
    }
    // A bar would be mixed into printed rows.
    if (phase === 'staging' || (phase === 'fetching' && !isPrinted)) showBar(phase, done[phase] ?? 0);
  };
}
