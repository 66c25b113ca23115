import { listed } from '../kinds';
import { say } from '../phrases';
import { bothFiles, type Both } from './parts';

interface SimilarKeys {
  files: Both<string>;
  count: number;
  best: Both<string>[];
  /** How many of the unmatched keys were compared, if not all. */
  looked?: { some: number; all: number };
}

function similarKeys({ files, count, best, looked }: SimilarKeys): string {
  const pairs = best.map(({ left, right }) => say('similarKeys.pair', { left, right }));
  const more = count > best.length ? [say('similarKeys.more', { count: count - best.length })] : [];
  const found =
    count === 0
      ? say('similarKeys.none')
      : say('similarKeys.found', { ...bothFiles(files), count, pairs: listed('comma', [...pairs, ...more]) });
  return looked ? say('similarKeys.partial', { ...looked, found }) : found;
}

export const matching = { similarKeys };
