// Cogroup against one query of DuckDB's, for what is not a plain join of two files.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { CLI } from './contenders';
import { flush, folder, measure, median, rounded } from './measure';
import { sqlText } from './workloads';

export const asText = (file: string): string => `read_csv(${sqlText(file)}, header = true, all_varchar = true)`;

/** The count of a result's rows and the sum of their hashes, which no order of the rows changes. */
async function digest(file: string): Promise<string> {
  const instance = await DuckDBInstance.create();
  const sql = `SELECT count(*), sum(hash(*COLUMNS(*))) FROM ${asText(file)}`;
  const result = await (await instance.connect()).runAndReadAll(sql);
  instance.closeSync();
  return result.getRows()[0]!.join(' rows, hash ');
}

/** `ours` has the arguments of each command to time. All must write the rows of `query`. */
export async function duel(ours: Record<string, string[]>, query: string, { runs, threads }): Promise<void> {
  for (const input of Object.values(ours).flat().filter(path.isAbsolute)) flush(input);
  const output = path.join(folder, 'duel.csv');
  const duckdb = [
    path.join(import.meta.dirname, 'duckdb.js'),
    String(threads),
    `COPY (${query}) TO ${sqlText(output)}`,
  ];
  const entries = [
    ['DuckDB', duckdb],
    ...Object.entries(ours).map(([name, words]) => [name, [CLI, ...words, '--threads', String(threads), '-o', output]]),
  ].map(([name, command]) => ({ name, command, costs: [] }));

  let expected;
  for (let round = 0; round < runs; round++) {
    for (const { name, command, costs } of entries) {
      costs.push(measure([process.execPath, ...command]));
      const found = round === 0 ? await digest(output) : expected;
      if (found !== (expected ??= found)) throw new Error(`${name} wrote ${found}, not ${expected}.`);
      rmSync(output);
    }
  }
  const secondsOf = ({ costs }) => median(costs.map(({ seconds }) => seconds));
  const results = entries.map((entry) => ({
    seconds: rounded(secondsOf(entry)),
    'peak MB': Math.max(...entry.costs.map(({ megabytes }) => megabytes)),
    '/ DuckDB': rounded(secondsOf(entry) / secondsOf(entries[0])),
  }));
  console.log(`All wrote ${expected}.`);
  console.table(Object.fromEntries(entries.map(({ name }, n) => [name, results[n]])));
}
