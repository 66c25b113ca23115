import { MIB } from '../join/limits';
import { cancelled } from '../join/problem';
import type { Progress } from '../join/run/run';
import { t } from '../messages';
import { inertLines } from '../messages/format';
import { errorCode, explainFileError } from '../tables/storage/fileErrors';

const BAR_CELLS = 24;
const CLEAR_LINE = '\r\x1b[K';
/** A closed pipe, on POSIX and on Windows, and a closed socket. */
const READER_LEFT: unknown[] = ['EPIPE', 'EOF', 'ECONNRESET'];

let isQuiet = false;

/** From now on, only what `warn` is given reaches standard error. */
export function beQuiet(): void {
  isQuiet = true;
}

export function showBar(label: string, done: number, detail = ''): void {
  if (isQuiet || !process.stderr.isTTY) return;
  const bar = '█'.repeat(Math.round(done * BAR_CELLS)).padEnd(BAR_CELLS, '░');
  process.stderr.write(`${CLEAR_LINE}${label.padEnd(7)} ${bar} ${Math.floor(100 * done)}%  ${detail}`);
}

export function showProgress({ phase, done, bytes = 0, totalBytes = 0 }: Progress): void {
  showBar(phase, done, `${Math.round(bytes / MIB)}/${Math.round(totalBytes / MIB)} MiB`);
}

function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

/** A write to standard output hears of its own failure, and a failure of standard error can be told to nobody. */
export function outliveReaders(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
}

/**
 * Writes to standard output, and is done with each piece before it takes the next.
 * Gives false if the reader, such as `head`, had enough before the end.
 */
export async function print(
  pieces: AsyncIterable<Uint8Array | string> | string[],
  signal?: AbortSignal,
): Promise<boolean> {
  clearProgress();
  let stop: (error: unknown) => void = () => undefined;
  // A reader that has stopped reading must not keep Ctrl-C waiting.
  signal?.addEventListener('abort', () => stop(cancelled()));
  try {
    for await (const piece of pieces) {
      await new Promise<void>((resolve, reject) => {
        stop = reject;
        if (signal?.aborted) reject(cancelled());
        else process.stdout.write(piece, (error) => (error ? reject(error) : resolve()));
      });
    }
    return true;
  } catch (error) {
    // Ctrl-C ends the reader too.
    if (signal?.aborted) throw cancelled();
    if (READER_LEFT.includes(errorCode(error))) return false;
    throw explainFileError(error, 'cannotWrite', t('cliStandardOutput'));
  }
}

/** Writes to standard error, unless told to be quiet. */
export function say(text: string): void {
  if (!isQuiet) warn(text);
}

/** For warnings and errors. */
export function warn(text: string): void {
  clearProgress();
  process.stderr.write(`${inertLines(text)}\n`);
}
