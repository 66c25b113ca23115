import { JoinError } from '../../join/problem';
import { message } from '../../messages';

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Words a system error for the user. Any other error is returned as it is. */
export function explainFileError(error: unknown, action: 'cannotRead' | 'cannotWrite', file: string): unknown {
  const code = errorCode(error);
  return code && /^E[A-Z]+$/.test(code) ? new JoinError(message(action, { file, code })) : error;
}

/** Words whatever a format's library throws. */
export function explainDamage(
  error: unknown,
  file: string,
  format: 'gzip' | 'Zstandard' | 'zip' | 'xlsx' | 'Parquet' | 'SQLite',
): JoinError {
  if (error instanceof JoinError) return error;
  return new JoinError(message('damagedFile', { file, format, detail: (error as Error).message }));
}

export const inputChanged = (file: string): JoinError => new JoinError(message('inputChanged', { file }));
