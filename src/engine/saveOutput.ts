import { JoinError } from '../join/problem';
import { message } from '../messages';
import { DelimitedEncoder } from '../tables/delimited/encoder';
import { delimiterFor, isOtherFormat } from '../tables/formats';
import { checkFileTarget, writeWholeFile, type Target } from '../tables/outputFile';
import { reduce, type Output } from './reduce';
import type { Shuffled } from './runJob';
import type { Task } from './task';

export async function checkOutputFile(target: Target): Promise<void> {
  if (isOtherFormat(target.path)) throw new JoinError(message('unwritableFormat', { file: target.path }));
  await checkFileTarget(target);
}

export async function saveOutput(
  run: Shuffled,
  output: Output,
  target: Target,
  task: Task,
  delimiter = delimiterFor(target.path),
): Promise<void> {
  await checkOutputFile(target);
  await writeWholeFile(target, reduce(run, output, new DelimitedEncoder(delimiter, run.wantsBom), task));
}
