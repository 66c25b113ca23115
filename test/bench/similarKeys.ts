// Times a whole join in which each side has 10,000 unmatched names, every one of them like one of the other side's.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../scripts/paths';
import { misspeltNames } from '../matching/names';
import { folder, median } from './measure';

const BUDGET_MS = 2000;

export function similarKeys(): void {
  const names = misspeltNames(10_000);
  const files = ['names.csv', 'misspelt.csv'].map((name, side) => {
    const file = path.join(folder, name);
    writeFileSync(file, `name,n\n${names.map((pair, n) => `${pair[side]},${n}\n`).join('')}`);
    return file;
  });

  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    const command = [path.join(ROOT, 'dist', 'cli.js'), 'join', ...files, '--on', 'name'];
    const { stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
    if (!/(9,9\d\d|10,000) unmatched keys/.test(stderr)) throw new Error(stderr);
    return performance.now() - start;
  });

  console.table([{ what: 'Similar keys, 10,000 a side', 'median ms': Math.round(median(times)), budget: BUDGET_MS }]);
}
