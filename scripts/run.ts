import type { SpawnSyncOptions } from 'node:child_process';
import spawn from 'cross-spawn';

/** Runs a program to its end. cross-spawn finds and quotes Windows' `.cmd` launchers. */
export function run(command: string, args: string[], options: SpawnSyncOptions = {}): void {
  const { status, error } = spawn.sync(command, args, { stdio: 'inherit', ...options });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed`, { cause: error });
}
