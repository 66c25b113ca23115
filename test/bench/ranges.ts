import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { lines } from '../lines';
import { CLI } from './contenders';
import { duel } from './duel';
import { folder, measure } from './measure';
import { sqlText } from './workloads';

const ROWS_AT_ONCE = 100_000;
/** A prime, so that `n * STRIDE` visits every remainder of a round count once, in no order. */
const STRIDE = 7_368_787;

function write(name: string, header: string, count: number, row: (n: number) => string): string {
  const file = path.join(folder, name);
  writeFileSync(file, `${header}\n`);
  for (let done = 0; done < count; done += ROWS_AT_ONCE) {
    appendFileSync(
      file,
      lines(Math.min(ROWS_AT_ONCE, count - done), (n) => row(done + n)),
    );
  }
  return file;
}

const typed = (file: string): string => `read_csv(${sqlText(file)}, header = true)`;

/** A month of trades and quotes in 500 symbols, each file in the order of its times. */
export async function asOf(settings): Promise<void> {
  const time = (seconds: number): string =>
    new Date(Date.UTC(2024, 0, 1, 0, 0, Math.floor(seconds))).toISOString().slice(0, 19).replace('T', ' ');
  const symbol = (n: number): string => `S${((n * STRIDE) % 1_000_003) % 500}`;
  const trades = write(
    'trades.csv',
    'trade,symbol,at,shares',
    5e6,
    (n) => `${n},${symbol(n)},${time(n / 2)},${n % 900}`,
  );
  const quotes = write(
    'quotes.csv',
    'symbol,since,cents',
    1e6,
    (n) => `${symbol(n + 17)},${time(2.5 * n)},${n % 9973}`,
  );
  console.log('\nas-of: 5M trades with 1M quotes. The goal against DuckDB is 1.');
  await duel(
    { Cogroup: ['join', trades, quotes, '--on', 'symbol', '--on', 'at>=since', '--closest', '--type', 'left'] },
    `SELECT t.*, since, cents FROM ${typed(trades)} t ASOF LEFT JOIN ${typed(quotes)} q ON t.symbol = q.symbol AND t."at" >= since`,
    settings,
  );
}

/** Points in bands with no equal part, where one band spans everything. Ten times the size should take ten times as long. */
export async function bands(settings): Promise<void> {
  for (const count of [1e6, 1e7]) {
    const points = write('points.csv', 'point,x', count, (n) => `${n},${(n * STRIDE) % count}`);
    const ranges = write('bands.csv', 'band,low,high', count / 10, (n) => {
      const low = 10 * ((n * STRIDE) % (count / 10));
      return `${n},${low},${n === 0 ? count : low + 10}`;
    });
    console.log(`\nbands: ${count} points in ${count / 10} bands.`);
    const words = ['join', points, ranges, '--on', 'x>=low', '--on', 'x<high'];
    const query = `FROM ${typed(points)} p JOIN ${typed(ranges)} b ON x >= low AND x < high`;
    // DuckDB takes minutes over the larger size.
    if (count === 1e6) await duel({ Cogroup: words }, query, settings);
    else console.table([alone(words, 2 * count - 10)]);
  }
}

function alone(words: string[], rows: number) {
  const [output, summary] = ['bands-out.csv', 'summary.json'].map((name) => path.join(folder, name));
  const cost = measure([process.execPath, CLI, ...words, '-o', output, '--summary', summary, '--force']);
  const written = JSON.parse(readFileSync(summary, 'utf8')).rows.inner;
  if (written !== rows) throw new Error(`Cogroup wrote ${written} rows, not ${rows}.`);
  rmSync(output);
  return cost;
}
