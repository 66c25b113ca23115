// Times whole processes, and checks that they wrote the same rows.
// tsx test/bench/engine.ts [sample] [chain] [as-of] [bands] [diff] [scale] [memory] [awkward] [bloom] [salted] [WORKLOAD…] [--runs N] [--threads N] [--against NAME]…
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { DuckDBInstance } from '@duckdb/node-api';
import { SAMPLES } from '../../scripts/paths';
import { both } from '../../src/join/sides';
import { chain } from './chain';
import { diff } from './diff';
import { CLI, cogroup, CONTENDERS, duckdb, resultColumns, type Contest } from './contenders';
import { databases } from './databases';
import { flush, folder, measure, median, rounded, timed } from './measure';
import { asOf, bands } from './ranges';
import { similarKeys } from './similarKeys';
import { awkward, memory } from './shapes';
import { sources } from './sources';
import { bloom, salted } from './strategies';
import { sqlText, star, WORKLOADS, writeWorkload, type Workload } from './workloads';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '5' },
    threads: { type: 'string', default: String(availableParallelism()) },
    against: { type: 'string', multiple: true, default: Object.keys(CONTENDERS) },
  },
});
const [runs, threads] = [Number(options.runs), Number(options.threads)];
/** A contender that has had this long in all is not run again. */
const ENOUGH_SECONDS = 25;

/** The count of a result's rows and the sum of their hashes, which no order changes. */
async function digest(contest: Contest): Promise<string> {
  const instance = await DuckDBInstance.create();
  // Programs differ in how they write a whole double.
  const value = (name: string) =>
    contest.format === 'parquet' && name === 'amount' ? 'amount::DOUBLE::TEXT' : `"${name}"`;
  const cells = resultColumns(contest).map((name) => `coalesce(${value(name)}, '')`);
  const rows = `read_csv(${sqlText(contest.output)}, header = true, all_varchar = true, quote = '"', escape = '"')`;
  const connection = await instance.connect();
  const result = await connection.runAndReadAll(`SELECT count(*), sum(hash(${cells.join()})) FROM ${rows}`);
  connection.closeSync();
  instance.closeSync();
  return result.getRows()[0]!.join(' rows, hash ');
}

async function prepare(name: string, workload: Workload): Promise<Contest> {
  const files = await writeWorkload(workload, mkdtempSync(path.join(folder, 'inputs-')));
  for (const file of Object.values(files)) flush(file);
  const megabytes = Math.round((statSync(files.left).size + statSync(files.right).size) / 1e6);
  console.log(`\n${name}: ${workload.left.rows} × ${workload.right.rows} rows, ${megabytes} MB, ${workload.type} join`);
  const columns = both((side) => workload[side].header.split(','));
  return {
    ...workload,
    ...files,
    name,
    columns,
    multiline: name === 'text',
    threads,
    output: path.join(folder, 'out.csv'),
  };
}

function entriesFor(contest: Contest, contenders: Partial<typeof CONTENDERS>) {
  return Object.entries(contenders).flatMap(([name, contender]) => {
    const command = contender(contest);
    if (!Array.isArray(command)) console.log(`${name}: ${command.absent}`);
    return Array.isArray(command) ? { name, command, seconds: [] as number[], megabytes: [] as number[] } : [];
  });
}

/**
 * The contenders and the contests take turns, so that whatever else the machine is doing falls on all of them.
 * Returns Cogroup's times in each contest.
 */
async function race(contests: Contest[], contenders: Partial<typeof CONTENDERS>, enough = ENOUGH_SECONDS) {
  const heats = contests.map((contest) => ({ contest, entries: entriesFor(contest, contenders), expected: '' }));
  for (let round = 0; round < runs; round++) {
    for (const heat of heats.flatMap((one) => new Array<typeof one>(one.contest.turns ?? 1).fill(one))) {
      for (const entry of heat.entries) {
        if (entry.seconds.reduce((sum, seconds) => sum + seconds, 0) > enough) continue;
        const { seconds, megabytes } = measure(entry.command);
        entry.seconds.push(seconds);
        entry.megabytes.push(megabytes);
        const found = entry.seconds.length === 1 ? await digest(heat.contest) : heat.expected;
        if (found !== (heat.expected ||= found)) throw new Error(`${entry.name} wrote ${found}, not ${heat.expected}.`);
        // At once, or the system would be writing it out during the next turn.
        rmSync(heat.contest.output);
      }
    }
  }
  for (const { contest, entries, expected } of heats) {
    rmSync(path.dirname(contest.left), { recursive: true });
    console.log(`${contest.name}: all wrote ${expected}. The goal against DuckDB is ${contest.goal}.`);
    printTimes(entries);
  }
  return heats.map(({ entries }) => entries[0]!.seconds);
}

function printTimes(entries: ReturnType<typeof entriesFor>): void {
  const ours = median(entries[0]!.seconds);
  const results = entries.map(({ name, seconds, megabytes }) => [
    name,
    {
      runs: seconds.length,
      seconds: rounded(median(seconds)),
      'peak MB': Math.max(...megabytes),
      'ours / theirs': rounded(ours / median(seconds)),
    },
  ]);
  console.table(Object.fromEntries(results));
}

function sample(): void {
  const inputs = ['orders.txt', 'products.txt'].map((name) => path.join(SAMPLES, 'orders-and-products', name));
  const turns = Array.from({ length: 41 }, () => ({
    ours: timed([process.execPath, CLI, 'join', ...inputs]),
    bare: timed([process.execPath, '-e', '0']),
  }));
  const [ours, bare] = [median(turns.map((turn) => turn.ours)), median(turns.map((turn) => turn.bare))];
  console.log(
    `\nsample: ${Math.round(1000 * ours)} ms, ${Math.round(1000 * (ours - bare))} more than the ${Math.round(1000 * bare)} ms of node -e 0`,
  );
}

async function scale(): Promise<void> {
  // The first turn after a large run is slow, which by itself would flatter the growth.
  const contests = [{ ...(await prepare('star', star())), turns: 3 }, await prepare('star × 10', star(10))];
  const [once, tenTimes] = await race(contests, { Cogroup: cogroup, DuckDB: duckdb }, Infinity);
  const rounds = tenTimes!
    .map((seconds, round) => rounded(seconds / median(once!.slice(3 * round, 3 * round + 3))))
    .join(', ');
  console.log(
    `Ten times the rows took ${rounded(median(tenTimes!) / median(once!))} times as long. By round: ${rounds}.`,
  );
}

const contenders = Object.fromEntries(
  Object.entries(CONTENDERS).filter(([name]) => name === 'Cogroup' || options.against.includes(name)),
);
const workloads = Object.entries(WORKLOADS).map(([name, workload]): [string, () => unknown] => [
  name,
  async () => race([await prepare(name, workload())], contenders),
]);
const parts = new Map([
  ['sample', sample],
  ...workloads,
  ['chain', () => chain({ runs, threads })],
  ['diff', () => diff({ runs, threads })],
  ['similar-keys', similarKeys],
  ['scale', scale],
  ['memory', memory],
  ['as-of', () => asOf({ runs, threads })],
  ['bands', () => bands({ runs, threads })],
  ['bloom', bloom],
  ['salted', salted],
  ['awkward', () => awkward(runs)],
  ['sources', () => sources(runs)],
  ['databases', () => databases(runs)],
]);

try {
  console.log(`${cpus()[0]?.model}, ${threads} threads, Node ${process.version}`);
  for (const name of positionals.length > 0 ? positionals : parts.keys()) {
    const part = parts.get(name);
    if (!part) throw new Error(`Choose from ${[...parts.keys()].join(', ')}.`);
    await part();
  }
} finally {
  rmSync(folder, { recursive: true });
}
