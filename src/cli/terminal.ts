import type { Progress } from '../join/run';

const BAR_CELLS = 24;
const CLEAR_LINE = '\r\x1b[K';

export function showProgress({ phase, done }: Progress): void {
  if (!process.stderr.isTTY) return;
  const bar = '█'.repeat(Math.round(done * BAR_CELLS)).padEnd(BAR_CELLS, '░');
  process.stderr.write(`${CLEAR_LINE}${phase.padEnd(8)}${bar} ${Math.floor(100 * done)}%`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

/** Writes to standard error. Control characters from the user's data are shown, not obeyed. */
export function say(text: string): void {
  clearProgress();
  const inert = text.replace(/[^\P{Cc}\n]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
  process.stderr.write(`${inert}\n`);
}
