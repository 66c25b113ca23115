import { spawnSync } from 'node:child_process';
import { closeSync, fsyncSync, mkdtempSync, openSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const hasGnuTime = /GNU/.test(spawnSync('time', ['--version'], { encoding: 'utf8' }).stdout ?? '');

/** For everything that is written. Whoever runs the benchmark removes it. */
export const folder = mkdtempSync(path.join(tmpdir(), 'cogroup-bench-'));
export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;
export const rounded = (value: number): number => Number(value.toFixed(2));

/** Otherwise the system would be writing an input out during the first turns. */
export function flush(input: string): void {
  const file = openSync(input, 'r+');
  fsyncSync(file);
  closeSync(file);
}

export function timed([program, ...args]: string[]): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(program!, args, { stdio: ['ignore', 'ignore', 'pipe'], encoding: 'utf8' });
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed: ${stderr}`);
  return (performance.now() - start) / 1000;
}

export function measure(command: string[]): { seconds: number; megabytes: number } {
  if (!hasGnuTime) return { seconds: timed(command), megabytes: NaN };
  const report = path.join(folder, 'peak');
  const seconds = timed(['time', '-f', '%M', '-o', report, ...command]);
  return { seconds, megabytes: Math.round((Number(readFileSync(report, 'utf8')) * 1024) / 1e6) };
}
