// Detection and some formats go over an input more than once, and a pipe can be read only once. So it is kept on disk.
import { constants, createWriteStream, openSync, statSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { withInputs } from '../join/chain';
import { inputsOf, type Join } from '../join/description';
import { cancelled, JoinError } from '../join/problem';
import { message } from '../messages';
import { errorCode, explainFileError } from '../tables/storage/fileErrors';
import { sweep, temporaryPath } from '../tables/storage/temporary';

export const STANDARD_INPUT = '/dev/stdin';
const isStandardInput = (input: string): boolean => input === '-' || input === STANDARD_INPUT;

const pipeOf = (input: string): string => (isStandardInput(input) ? STANDARD_INPUT : path.resolve(input));

function isPipe(input: string): boolean {
  try {
    return isStandardInput(input) || statSync(input).isFIFO();
  } catch {
    return false;
  }
}

const pathsOf = (join: Join): string[] => inputsOf(join).map((input) => input.path);

export const readsPipe = (join: Join): boolean => pathsOf(join).some(isPipe);

interface Keeping {
  tempDir?: string;
  signal: AbortSignal;
}

/** Runs `work` on the join with a temporary file in the place of each pipe. */
export function withPipesKept(join: Join, keeping: Keeping, work: (join: Join) => Promise<void>): Promise<void> {
  if (!readsPipe(join)) return work(join);
  return keepPipes(pathsOf(join), keeping, (fileOf) =>
    work(withInputs(join, (input) => ({ ...input, path: fileOf(input.path) }))),
  );
}

/** `work` is told which file to read for each name: a pipe's copy, or else the name itself. */
export async function keepPipes(
  names: string[],
  { tempDir = tmpdir(), signal }: Keeping,
  work: (fileOf: (name: string) => string) => Promise<void>,
): Promise<void> {
  const pipes = names.filter(isPipe).map(pipeOf);
  if (pipes.length === 0) return work((name) => name);
  const folder = temporaryPath(tempDir);
  // A copy has its pipe's name, which may tell the format. One pipe that is named twice is read once.
  const copies = new Map(pipes.map((pipe, n) => [pipe, path.join(folder, String(n + 1), path.basename(pipe))]));
  const failed = new AbortController();
  try {
    await sweep(tempDir);
    await mkdir(folder, { mode: 0o700 }).catch((error: unknown) => {
      throw cannotKeep(error, tempDir);
    });
    // All at once, since one program may be writing to several.
    const stop = AbortSignal.any([signal, failed.signal]);
    await Promise.all([...copies].map(([pipe, copy]) => keep(pipe, copy, tempDir, stop)));
    await work((name) => copies.get(pipeOf(name)) ?? name);
  } finally {
    failed.abort();
    await rm(folder, { recursive: true, force: true });
  }
}

const cannotKeep = (error: unknown, folder: string): JoinError =>
  new JoinError(message('cannotSpill', { folder, code: errorCode(error) ?? '' }));

async function keep(pipe: string, copy: string, tempDir: string, signal: AbortSignal): Promise<void> {
  const { pipeline } = await import('node:stream/promises');
  const source = await openPipe(pipe);
  try {
    await mkdir(path.dirname(copy));
    await pipeline(source, createWriteStream(copy), { signal });
  } catch (error) {
    if (signal.aborted) throw cancelled();
    const wasReading = (error as NodeJS.ErrnoException).syscall === 'read';
    throw wasReading ? explainFileError(error, 'cannotRead', pipe) : cannotKeep(error, tempDir);
  }
}

/** A socket waits for its writer without holding a thread, which Ctrl-C could not free. */
async function openPipe(pipe: string): Promise<Readable> {
  if (pipe === STANDARD_INPUT) return process.stdin;
  const { Socket } = await import('node:net');
  try {
    return new Socket({ fd: openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  } catch (error) {
    throw explainFileError(error, 'cannotRead', pipe);
  }
}
