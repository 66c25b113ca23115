// What the Bloom filter and salting are for. These are counts, so they are the same on every machine.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { CLI } from './contenders';
import { folder, measure, rounded } from './measure';
import { skew, sparse, writeWorkload, type Workload } from './workloads';

interface Summary {
  rows: Record<string, number>;
  tasks: { kind: string; records: number }[];
}

/** Each reducer's records, under reduce-side and under another strategy. */
async function compare(workload: Workload, strategy: string, reducers: number) {
  const { left, right } = await writeWorkload(workload, folder);
  const file = path.join(folder, 'summary.json');
  const summaries = ['reduce-side', strategy].map((name) => {
    const options = ['--on', workload.key[0]!, '--strategy', name, '--reducers', String(reducers)];
    measure([process.execPath, CLI, 'join', left, right, ...options, '--summary', file, '--force']);
    return JSON.parse(readFileSync(file, 'utf8')) as Summary;
  });
  const [plain, other] = summaries as [Summary, Summary];
  if (plain.rows.inner !== other.rows.inner) throw new Error(`${strategy} counted other rows than reduce-side.`);
  const loads = ({ tasks }: Summary) => tasks.filter(({ kind }) => kind === 'reducer').map(({ records }) => records);
  return { plain: loads(plain), other: loads(other) };
}

const sum = (counts: number[]): number => counts.reduce((a, b) => a + b);
const timesMean = (loads: number[]): number => rounded((Math.max(...loads) * loads.length) / sum(loads));

export async function bloom(): Promise<void> {
  const { plain, other } = await compare(sparse(), 'bloom', 1);
  const share = (sum(other) / sum(plain)).toFixed(3);
  console.log(
    `\nbloom: ${sum(other)} of reduce-side’s ${sum(plain)} records cross the shuffle, or ${share}. The goal is under 0.1.`,
  );
}

export async function salted(): Promise<void> {
  const { plain, other } = await compare(skew(), 'salted', 8);
  console.log(
    `\nsalted: the busiest of 8 reducers has ${timesMean(other)} times the mean, and ${timesMean(plain)} without salt. The goal is under 1.3.`,
  );
}
