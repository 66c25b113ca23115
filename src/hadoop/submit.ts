import type { Counter } from '../join/hadoop';
import { resultLimit } from '../join/limits';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { HadoopError, type HadoopClient } from './client';
import { countOf } from './jobCounters';
import type { Reporter } from './reporter';

/** Submits the job and follows it to its end. It is stopped as soon as it is known that it cannot succeed. */
export async function submit(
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
  // Without them, the result's size could be neither checked nor told.
  if (reporter.progress.counters.length === 0) throw new JoinError(message('noCounters'));
  reporter.update({}, { map: 1, reduce: 1 });
}

const countersIn = (fields: string[]): Counter[] =>
  Array.from({ length: fields.length / 3 }, (_, n) => ({
    group: fields[3 * n]!,
    name: fields[3 * n + 1]!,
    value: Number(fields[3 * n + 2]),
  }));
