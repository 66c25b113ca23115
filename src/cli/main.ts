#!/usr/bin/env node
import { CommanderError } from 'commander';
import { problemOf, wasCancelled } from '../join/problem';
import { createProgram } from './commands/program';
import { describeProblem } from './report';
import { outliveReaders, warn } from './terminal';

/** A signal's code is 128 plus its number, as shells have it. */
const EXIT = { ok: 0, failed: 1, usage: 2, SIGINT: 130, SIGTERM: 143 };

async function main(): Promise<number> {
  outliveReaders();
  // Stopping at a checkpoint lets a half-written output be removed. A second signal ends the process at once.
  const interrupt = new AbortController();
  let received: 'SIGINT' | 'SIGTERM' | undefined;
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => {
      received ??= signal;
      interrupt.abort();
    });
  }
  try {
    await createProgram(interrupt.signal).parseAsync();
    return EXIT.ok;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    const problem = problemOf(error);
    warn(`cogroup: ${describeProblem(problem)}`);
    // At a password prompt, Ctrl-C is a key and sends no signal.
    if (received || wasCancelled(error)) return EXIT[received ?? 'SIGINT'];
    return problem.usage ? EXIT.usage : EXIT.failed;
  }
}

void main().then((code) => {
  process.exitCode = code;
  // Rows that a stalled reader never takes would keep the process alive.
  if (code !== EXIT.ok && process.stdout.writableLength > 0) process.stderr.write('', () => process.exit());
});
