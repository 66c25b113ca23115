// The same rows as one plain file, with a long separator, and as a glob of 100 files.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CLI } from './contenders';
import { folder, median, rounded, timed } from './measure';
import { star, writeWorkload } from './workloads';

const FILES = 100;
const at = (name: string): string => path.join(folder, name);

function writeForms(): void {
  const text = readFileSync(at('left.csv'), 'utf8');
  writeFileSync(at('left.dat'), text.replaceAll(',', '::'));
  const [header, ...rows] = text.trimEnd().split('\n');
  const size = Math.ceil(rows.length / FILES);
  mkdirSync(at('months'));
  for (let n = 0; n < FILES; n++) {
    const lines = [header, ...rows.slice(n * size, (n + 1) * size), ''];
    writeFileSync(at(`months/${String(n).padStart(3, '0')}.csv`), lines.join('\n'));
  }
}

export async function sources(runs: number): Promise<void> {
  await writeWorkload(star(), folder);
  writeForms();
  const inputs = ['left.csv', 'left.dat', 'months/*.csv'];
  const seconds = inputs.map((): number[] => []);
  const options = ['--on', 'customer', '--type', 'left', '-o', at('out.csv')];
  let expected: Buffer | undefined;
  for (let run = 0; run < runs; run++) {
    inputs.forEach((left, n) => {
      seconds[n].push(timed([process.execPath, CLI, 'join', at(left), at('right.csv'), ...options]));
      if (run === 0 && !(expected ??= readFileSync(at('out.csv'))).equals(readFileSync(at('out.csv'))))
        throw new Error(`${left} gave other rows.`);
      // At once, so that no turn pays for replacing it.
      rmSync(at('out.csv'));
    });
  }
  const results = inputs.map((left, n) => [
    left,
    { seconds: rounded(median(seconds[n])), ratio: rounded(median(seconds[n]) / median(seconds[0])) },
  ]);
  for (const name of ['left.dat', 'months']) rmSync(at(name), { recursive: true });
  console.log('\nsources: a long separator and a glob of 100 files. The goal is 1.2 times the plain file.');
  console.table(Object.fromEntries(results));
}
