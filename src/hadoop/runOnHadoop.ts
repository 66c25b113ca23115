import { keyTables } from '../engine/runJob';
import { isInHdfs } from '../join/address';
import { SIDES, type Both, type Join, type Side } from '../join/description';
import { NOT_STARTED, type Counter, type HadoopOutcome, type HadoopProgress } from '../join/hadoop';
import { resultLimit } from '../join/limits';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import type { Servers } from '../servers';
import { CellReading } from '../tables/cellReading';
import type { ReadReport, Table } from '../tables/table';
import { HadoopError, type HadoopClient } from './client';
import { fetchResult, resultForm, type Destination } from './fetchResult';
import { checkHdfsTarget, makeDraft, storedInHdfs, upload } from './hdfs';
import { countOf, readCounters } from './jobCounters';
import { sampledInput, Staging } from './jobInputs';
import { jobSettings, type JobInput } from './jobSettings';

export interface HadoopRun {
  /** With its key chosen, and the number of reducers that the job is to have. */
  join: Join;
  sources: Both<Table>;
  to: Destination;
  delimiter?: string;
  maxRows?: number;
}

/** Keeps a run's progress whole, and tells it at each change. */
class Reporter {
  progress = NOT_STARTED;

  constructor(private readonly listener: (progress: HadoopProgress) => void) {}

  update(change: Partial<Omit<HadoopProgress, 'done'>>, done?: Partial<HadoopProgress['done']>): void {
    this.progress = { ...this.progress, waitingFor: undefined, ...change, done: { ...this.progress.done, ...done } };
    this.listener(this.progress);
  }
}

/** Stages the inputs, runs the job and delivers its result. What it leaves in HDFS besides goes with the client. */
export async function runOnHadoop(
  servers: Servers,
  run: HadoopRun,
  onProgress: (progress: HadoopProgress) => void,
): Promise<HadoopOutcome> {
  const { join, sources, to } = run;
  const reporter = new Reporter(onProgress);
  const keyed = keyTables(sources, join.on);
  const stages = SIDES.some((side) => !sources[side].info.isInPlace);
  reporter.update({}, { ...(stages && { staging: 0 }), ...(!('hdfs' in to) && { fetching: 0 }) });
  const client = await servers.hadoop();
  const beside = 'hdfs' in to ? to.hdfs : undefined;
  if (beside) await checkHdfsTarget(client, beside, SIDES.map((side) => join[side].path).filter(isInHdfs));
  const draft = await makeDraft(client, beside);

  const { inputs, reports } = await stageInputs(client, run, keyed.keyColumns, draft, reporter);
  await servers.closeDatabases();
  const form = resultForm(to, run.delimiter);
  const output = `${draft}/result`;
  await submit(client, jobSettings({ ...keyed, ...form, join, inputs }), output, reporter, run.maxRows);

  reporter.update({}, { map: 1, reduce: 1 });
  const outcome = readCounters(reporter.progress.counters, keyed.tables, reports);
  if ('hdfs' in to) await client.ask(['publish', output, to.hdfs]);
  else {
    reporter.update({ phase: 'fetching' });
    const { files: parts } = await storedInHdfs(client, output, 'result');
    const result = { ...keyed, ...form, join, sources, parts, rowCount: outcome.rows[join.type] };
    await fetchResult(result, to, (fetching) => reporter.update({}, { fetching }));
    reporter.update({}, { fetching: 1 });
  }
  return { ...reporter.progress, ...outcome };
}

async function stageInputs(
  client: HadoopClient,
  { join, sources }: HadoopRun,
  keys: Both<number[]>,
  draft: string,
  reporter: Reporter,
) {
  const inputs: Partial<Both<JobInput>> = {};
  const reports: Partial<Both<ReadReport>> = {};
  const inputOf = (side: Side) => ({ table: sources[side], key: keys[side], join });
  const staged = SIDES.filter((side) => !sources[side].info.isInPlace);
  for (const side of SIDES.filter((each) => !staged.includes(each))) {
    inputs[side] = sampledInput(inputOf(side), join[side].path);
    reports[side] = new CellReading(sources[side]).report();
  }

  const total = staged.reduce((sum, side) => sum + sources[side].info.bytes, 0);
  let before = 0;
  for (const side of staged) {
    const { bytes } = sources[side].info;
    const staging = new Staging(inputOf(side));
    const onRead = (done: number) =>
      reporter.update({ phase: 'staging' }, { staging: (before + done * bytes) / total });
    await upload(client, `${draft}/${side}`, staging.pieces(onRead));
    ({ report: reports[side], ...inputs[side] } = staging.finish(`${draft}/${side}`));
    onRead(1);
    before += bytes;
  }
  return { inputs: inputs as Both<JobInput>, reports: reports as Both<ReadReport> };
}

async function submit(
  client: HadoopClient,
  settings: string,
  output: string,
  reporter: Reporter,
  maxRows?: number,
): Promise<void> {
  let cause = '';
  client.onLog = (line) => {
    // Hadoop would try the task three more times.
    const [, badData] = /cogroup\.BadData: (.*)/.exec(line) ?? [];
    if (badData) client.stop(new HadoopError('BadData', badData));
    const [, waitingFor] = /Retrying connect to server: (\S+)\./.exec(line) ?? [];
    if (waitingFor) reporter.update({ waitingFor });
    cause ||= /^(?:Error: |java\.lang\.Exception: )(.*)/.exec(line)?.[1] ?? '';
  };

  reporter.update({ phase: 'joining' });
  const running = client.ask(['run', settings, output], (fields) => {
    const [kind, first, second, ...rest] = fields.map(String);
    if (kind === 'submitted') return reporter.update({ application: first, trackingUrl: second || undefined });
    const counters = countersIn(rest);
    reporter.update({ counters }, { map: Number(first), reduce: Number(second) });
    const rows = countOf(counters, 'REDUCE_OUTPUT_RECORDS');
    const limit = maxRows ?? resultLimit(countOf(counters, 'MAP_INPUT_RECORDS'));
    if (rows > limit) client.stop(new JoinError(message('resultPassedLimit', { limit })));
  });
  await running.catch((error: unknown) => {
    throw error instanceof HadoopError && error.exception !== 'BadData' && cause
      ? new HadoopError(error.exception, `${cause}\n${error.detail}`)
      : error;
  });
}

const countersIn = (fields: string[]): Counter[] =>
  Array.from({ length: fields.length / 3 }, (_, n) => ({
    group: fields[3 * n]!,
    name: fields[3 * n + 1]!,
    value: Number(fields[3 * n + 2]),
  }));
