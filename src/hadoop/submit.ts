import type { Counter, HadoopTask, StepOutcome } from '../join/hadoop';
import { resultLimit } from '../join/limits';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import type { HadoopStep } from './chain';
import { HadoopError, type HadoopClient } from './client';
import { heldTooLarge } from './heldSide';
import { addCounters, countOf } from './jobCounters';
import type { Reporter } from './reporter';

interface Submission {
  step: HadoopStep;
  settings: string;
  output: string;
}

/** Submits a step's jobs and follows them to their end. They are stopped as soon as they cannot succeed. */
export async function submit(
  client: HadoopClient,
  { step, settings, output }: Submission,
  reporter: Reporter,
  maxRows?: number,
): Promise<Pick<StepOutcome, 'counters' | 'tasks'>> {
  let cause = '';
  let fault: HadoopError | undefined;
  client.onLog = (line) => {
    // Hadoop would try the task three more times.
    const [, badData] = /cogroup\.BadData: (.*)/.exec(line) ?? [];
    if (badData) client.stop((fault ??= new HadoopError('BadData', badData)));
    const [, waitingFor] = /Retrying connect to server: (\S+)\./.exec(line) ?? [];
    if (waitingFor) reporter.update({ waitingFor });
    cause ||= /^(?:Error: |java\.lang\.Exception: )(.*)/.exec(line)?.[1] ?? '';
  };

  const hasReducers = step.join.strategy !== 'map-side';
  const tasks: (HadoopTask & { id: number })[] = [];
  let counted: Counter[] = [];
  const hear: Record<string, (fields: string[]) => void> = {
    submitted([application, trackingUrl, isJoin]) {
      const job = { application, trackingUrl: trackingUrl || undefined };
      if (isJoin !== 'true') return reporter.update({ ...job, phase: 'counting' }, { counting: 0 });
      reporter.update({ ...job, phase: 'joining' }, reporter.progress.phase === 'counting' ? { counting: 1 } : {});
    },
    progress(fields) {
      const [map, reduce] = fields.map(Number) as [number, number];
      if (reporter.progress.phase === 'counting') return reporter.update({}, { counting: (map + reduce) / 2 });
      const counters = countersIn(fields.slice(2));
      reporter.update({ counters }, { map, ...(hasReducers && { reduce }) });
      // Mappers that write rows do so before all the input has been counted.
      const limit = maxRows ?? resultLimit(Math.round(countOf(counters, 'MAP_INPUT_RECORDS') / (map || 1)));
      if (countOf(counters, 'RESULT_ROWS') > limit) client.stop(new JoinError(message('resultPassedLimit', { limit })));
    },
    task([kind, id, records, bytes]) {
      tasks.push({ kind: kind as HadoopTask['kind'], id: Number(id), records: Number(records), bytes: Number(bytes) });
    },
    counted: (fields) => void (counted = countersIn(fields)),
  };

  reporter.startStep(hasReducers);
  try {
    await client.ask(['run', settings, output], (fields) => hear[String(fields[0])]!(fields.slice(1).map(String)));
  } catch (error) {
    if (!(error instanceof HadoopError) || error.exception === 'BadData') throw error;
    if (error.exception === 'HeldTooLarge') throw await heldTooLarge(client, step);
    // The log comes down another pipe, and may not have arrived yet.
    await client.close();
    throw fault ?? (cause ? new HadoopError(error.exception, `${cause}\n${error.detail}`) : error);
  }
  // Without them, the result's size could be neither checked nor told.
  if (reporter.progress.counters.length === 0) throw new JoinError(message('noCounters'));
  const counters = addCounters(reporter.progress.counters, counted);
  reporter.update({ counters }, { map: 1, ...(hasReducers && { reduce: 1 }) });
  tasks.sort((a, b) => a.kind.localeCompare(b.kind) || a.id - b.id);
  return { counters, tasks: tasks.map(({ id: _id, ...task }) => task) };
}

const countersIn = (fields: string[]): Counter[] =>
  Array.from({ length: fields.length / 3 }, (_, n) => ({
    group: fields[3 * n]!,
    name: fields[3 * n + 1]!,
    value: Number(fields[3 * n + 2]),
  }));
