import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { lines } from '../lines';
import { asText, duel } from './duel';
import { folder } from './measure';
import { star, writeWorkload } from './workloads';

const DAY_MS = 86_400_000;

/** Star, and then a calendar of its five years. */
export async function chain(settings): Promise<void> {
  const { left, right } = await writeWorkload(star(), folder);
  const days = path.join(folder, 'days.csv');
  const row = (n: number): string => {
    const date = new Date(Date.UTC(2020, 0, 1) + n * DAY_MS);
    return `${date.toISOString().slice(0, 10)},Q${Math.floor(date.getUTCMonth() / 3) + 1},${date.getUTCDay()}`;
  };
  writeFileSync(days, `day,quarter,weekday\n${lines(1827, row)}`);

  const command = (...options: string[]): string[] => [
    ...['join', left, right, '--on', 'customer', '--type', 'left', ...options],
    ...['--then', days, '--on', 'day', '--type', 'left', ...options],
  ];
  console.log('\nchain: star with a second dimension. The goal against DuckDB is 0.7.');
  await duel(
    { Cogroup: command(), 'Cogroup, map-side': command('--strategy', 'map-side') },
    `FROM ${asText(left)} o LEFT JOIN ${asText(right)} c USING (customer) LEFT JOIN ${asText(days)} d USING (day)`,
    settings,
  );
}
