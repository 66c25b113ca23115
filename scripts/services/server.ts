import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';

export interface Server {
  readyLine: string;
  /** Ends it and removes its scratch folder. */
  stop: () => Promise<void>;
}

interface Options {
  name: string;
  scratch: string;
  /** Matches the line of its stdout that says it is ready. */
  ready: RegExp;
  /** What else it has written, for the error if it does not start. */
  readLog?: () => string;
}

/** Waits for a server that ends when its stdin closes, and so cannot outlive this process. */
export async function awaitServer(child: ChildProcess, { name, scratch, ready, readLog }: Options): Promise<Server> {
  const closed = once(child, 'close');
  const stop = async (): Promise<void> => {
    child.stdin!.end();
    await closed;
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  };

  let output = '';
  const readyLine = await new Promise<string | undefined>((resolve, reject) => {
    createInterface({ input: child.stdout! }).on('line', (line) => {
      output += `${line}\n`;
      if (ready.test(line)) resolve(line);
    });
    closed.then(() => resolve(undefined), reject);
  });
  if (readyLine !== undefined) return { readyLine, stop };

  const error = new Error(`${name} did not start:\n${output}${readLog?.() ?? ''}`);
  await stop();
  throw error;
}

/** A shell script that becomes the program in its arguments, which gets the signal when stdin closes. */
export const untilStdinCloses = (signal: string): string =>
  `exec 3<&0; (cat <&3; kill -${signal} $$) >/dev/null 2>&1 & exec "$@" 2>&1`;

/** For the servers that cannot be told to choose one. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
