import { isInHdfs } from '../join/inputs/address';
import { inStep } from '../join/chain';
import { inputsOf } from '../join/description';
import type { HadoopOutcome, HadoopProgress, StepOutcome } from '../join/hadoop';
import { keyingOf } from '../join/keys/keying';
import type { ReadReport } from '../tables/table';
import { HANDED_ON, type HadoopChain, type HadoopStep } from './chain';
import type { HadoopClient } from './client';
import type { Cluster } from './cluster';
import { fetchResult, openParts, resultForm, type Destination } from './fetchResult';
import { checkHdfsTarget, makeDraft, storedInHdfs } from './hdfs';
import { checkHeldSides } from './heldSide';
import { readCounters, whatRan } from './jobCounters';
import { handedOn } from './jobInputs';
import { jobSettings, type JobInput } from './jobSettings';
import { Reporter } from './reporter';
import { stageInputs, type ReadInput } from './stageInputs';
import { submit } from './submit';

export interface HadoopRun extends HadoopChain {
  to: Destination;
  delimiter?: string;
  maxRows?: number;
}

const NOTHING_READ: ReadReport = { blankRows: 0, findings: [] };

/** Stages the inputs, runs each step and delivers the result. What it leaves in HDFS besides goes with the client. */
export async function runOnHadoop(
  { cluster, closeDatabases }: { cluster: Cluster; closeDatabases: () => Promise<void> },
  run: HadoopRun,
  onProgress: (progress: HadoopProgress) => void,
): Promise<HadoopOutcome> {
  const { join, to } = run;
  const reporter = new Reporter(onProgress);
  const form = resultForm(to, run.delimiter);
  const stages = run.inputs.some(({ info }) => !info.isInPlace);
  reporter.update({}, { ...(stages && { staging: 0 }), ...(!('hdfs' in to) && { fetching: 0 }) });
  const client = await cluster.client();
  const beside = 'hdfs' in to ? to.hdfs : undefined;
  const paths = inputsOf(join).map(({ path }) => path);
  if (beside) await checkHdfsTarget(client, beside, paths.filter(isInHdfs));
  await checkHeldSides(client, run);
  const draft = await makeDraft(client, beside);
  const inputs = await stageInputs(client, run, draft, reporter);
  await closeDatabases();

  const outputOf = (index: number): string => `${draft}/step-${index + 1}`;
  const steps: StepOutcome[] = [];
  for (const [index, step] of run.steps.entries()) {
    if (run.steps.length > 1) reporter.update({ step: { index, count: run.steps.length } });
    await inStep(join, index, async () => {
      const earlier = inputs.slice(0, index + 1);
      const left = index === 0 ? inputs[0]! : await resultSoFar(client, step, outputOf(index - 1), earlier);
      const right = inputs[index + 1]!;
      const isLast = index === run.steps.length - 1;
      const settings = jobSettings({ ...step, ...(isLast ? form : HANDED_ON), inputs: { left, right } });
      const { counters, tasks } = await submit(
        client,
        { step, settings, output: outputOf(index) },
        reporter,
        run.maxRows,
      );
      const account = readCounters(counters, step.tables, { left: left.report, right: right.report });
      steps.push({ ...account, counters, tasks, ran: whatRan(counters, step) });
      // No more than two steps' results take up the cluster's room at once.
      if (index > 0) await client.ask(['remove', outputOf(index - 1)]);
    });
  }

  const [last, output] = [run.steps.at(-1)!, outputOf(run.steps.length - 1)];
  if ('hdfs' in to) await client.ask(['publish', output, to.hdfs]);
  else {
    reporter.update({ phase: 'fetching' });
    const { files: parts } = await storedInHdfs(client, output, 'result');
    const wantsBom = run.inputs.some((table) => table.wantsBom);
    const result = { ...last, ...form, wantsBom, parts, rowCount: steps.at(-1)!.rows[last.join.type] };
    await fetchResult(result, to, (fetching) => reporter.update({}, { fetching }));
    reporter.update({}, { fetching: 1 });
  }
  return { ...reporter.progress, steps };
}

/** The earlier step's result, as the left input of this one. */
async function resultSoFar(
  client: HadoopClient,
  step: HadoopStep,
  path: string,
  earlier: JobInput[],
): Promise<ReadInput> {
  const { name, columns } = step.tables.left;
  const { files } = await storedInHdfs(client, path, name);
  const { sample } = await openParts(name, files.filter(({ size }) => size > 0).slice(0, 1), columns);
  const table = { info: step.tables.left, sample };
  return { ...handedOn({ table, key: keyingOf(step, step.join).left }, path, earlier), report: NOTHING_READ };
}
