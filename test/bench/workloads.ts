// The benchmarks' data. It is seeded, so a workload is the same bytes on every machine.
import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { both, SIDES, type Both } from '../../src/join/sides';

/** Gives a whole number below the one asked for. */
type Random = (below: number) => number;

interface TableShape {
  header: string;
  rows: number;
  row(n: number, random: Random): string;
}

export interface Workload extends Both<TableShape> {
  /** The key's columns, which have these names on both sides. */
  key: string[];
  type: 'inner' | 'left' | 'full';
  format?: 'tsv' | 'parquet';
  ignoresCase?: boolean;
  /** For Cogroup alone. They change how the rows travel or their order, and never which rows there are. */
  options?: string[];
  /** The most of DuckDB's time that Cogroup is to take. */
  goal: number;
}

/** Marsaglia's xorshift. */
function seeded(seed: number): Random {
  let state = seed;
  return (below) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * below);
  };
}

/** Visits each number below `count` once, out of order. The step is a prime that divides no count here. */
const scattered = (n: number, count: number): number => (n * 104_729 + 17) % count;
const pick = (choices: string[], random: Random): string => choices[random(choices.length)]!;
const twoDigits = (n: number): string => String(n).padStart(2, '0');
const day = (random: Random): string => `202${random(5)}-${twoDigits(1 + random(12))}-${twoDigits(1 + random(28))}`;

const NAMES = ['Ana', 'Bo', 'Chidi', 'Dmitri', 'Eleanor', 'Farid', 'Grace', 'Hiro'];
const CITIES = ['Lisbon', 'Oslo', 'Lagos', 'Chengdu', 'Montreal', 'Lima', 'Wellington', 'Pune'];
const STATES = ['paid', 'sent', 'open', 'returned'];
const CHINESE = ['北京市海淀区', '成都市武侯区', '上海市浦东新区', '深圳市南山区'];
const REMARKS = ['Leave it at the door', 'Asked for a refund, twice', 'Said ""never again""', '请在下午送货，谢谢'];

/** How a customer's number is written in each file, and under which names. */
interface KeySpelling extends Both<(customer: number) => string> {
  key: string[];
}

const spelt = (spell: (customer: number) => string, key = ['customer']): KeySpelling => ({
  key,
  left: spell,
  right: spell,
});
const DIGITS = spelt(String);

const orders = (rows: number, customer: (random: Random) => number, { key, left } = DIGITS): TableShape => ({
  header: `order,${key.join()},day,amount,state`,
  rows,
  row: (n, random) =>
    `${100_000_000 + n},${left(customer(random))},${day(random)},${random(10_000)}.${twoDigits(random(100))},${pick(STATES, random)}`,
});

const customers = (rows: number, { key, right } = DIGITS): TableShape => ({
  header: `${key.join()},name,city,since`,
  rows,
  row: (n, random) =>
    `${right(scattered(n, rows))},${pick(NAMES, random)} ${pick(NAMES, random)}son ${random(1000)},${pick(CITIES, random)},${day(random)}`,
});

/** 5M × 500k rows at scale 1. One order in twenty has a customer that is not known. */
export function star(scale = 1, spelling = DIGITS): Workload {
  const known = 500_000 * scale;
  const customer = (random: Random): number => random(known) + (random(20) === 0 ? known : 0);
  return {
    key: spelling.key,
    type: 'left',
    goal: 0.45,
    left: orders(10 * known, customer, spelling),
    right: customers(known, spelling),
  };
}

/** 1M × 1M rows. A tenth of each side has no partner. */
export function text(): Workload {
  const rows = 1_000_000;
  const email = (n: number): string => `customer.support.account.${String(n).padStart(7, '0')}@mail.example.com`;
  return {
    key: ['email'],
    goal: 0.5,
    type: 'full',
    left: {
      header: 'email,name,address',
      rows,
      row: (n, random) =>
        `${email(scattered(n, rows))},"${pick(NAMES, random)}son, ${pick(NAMES, random)}","${pick(CHINESE, random)}${random(999)}号\n${pick(CITIES, random)}, ${random(99_999)}"`,
    },
    right: {
      header: 'email,day,remark',
      rows,
      row: (n, random) =>
        `${email(rows / 10 + scattered(scattered(n, rows), rows))},${day(random)},"${pick(REMARKS, random)}${pick([', ', '\n'], random)}${pick(REMARKS, random)}"`,
    },
  };
}

/** 3M × 100k rows. Half of the orders are one customer's. */
export function skew(): Workload {
  const known = 100_000;
  const customer = (random: Random): number => (random(2) === 0 ? 42_424 : random(known));
  return { key: ['customer'], type: 'inner', goal: 0.5, left: orders(3_000_000, customer), right: customers(known) };
}

/** 3M × 50k rows. One order in twenty has a customer that is known. */
export function sparse(): Workload {
  const known = 50_000;
  return { ...skew(), left: orders(3_000_000, (random) => random(20 * known)), right: customers(known) };
}

const inChinese = (n: number): string =>
  `客户${String(n).replace(/\d/g, (digit) => '〇一二三四五六七八九'[Number(digit)]!)}`;
const inTwoParts = (n: number): string => `store${n % 1000},${Math.floor(n / 1000)}`;
const IN_TWO_CASES = { key: ['customer'], left: (n: number) => `Cust${n}`, right: (n: number) => `CUST${n}` };

export const WORKLOADS: Record<string, () => Workload> = {
  star,
  text,
  skew,
  tabs: () => ({ ...star(), format: 'tsv', goal: 0.5 }),
  chinese: () => ({ ...star(1, spelt(inChinese)), goal: 0.6 }),
  'two-column': () => ({ ...star(1, spelt(inTwoParts, ['store', 'customer'])), goal: 0.6 }),
  reducers: () => ({ ...star(), options: ['--reducers', '4'], goal: 0.6 }),
  case: () => ({ ...star(1, IN_TWO_CASES), ignoresCase: true, goal: 0.6 }),
  'left-order': () => ({ ...star(), options: ['--order', 'left'], goal: 0.8 }),
  'map-side': () => ({ ...star(), options: ['--strategy', 'map-side'], goal: 0.4 }),
  parquet: () => ({ ...star(), format: 'parquet', goal: 1.5 }),
};

function* csvOf({ header, rows, row }: TableShape, random: Random): Generator<string> {
  let piece = `${header}\n`;
  for (let n = 0; n < rows; n++) {
    piece += `${row(n, random)}\n`;
    if (piece.length < 1 << 18) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

function* withTabsAndCrlf(csv: Iterable<string>): Generator<string> {
  for (const piece of csv) yield piece.replaceAll(',', '\t').replaceAll('\n', '\r\n');
}

export const sqlText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** DuckDB writes it, with the types that it finds and its own defaults. */
async function asParquet(csv: string, file: string): Promise<void> {
  const instance = await DuckDBInstance.create();
  await (await instance.connect()).run(`COPY (FROM read_csv(${sqlText(csv)})) TO ${sqlText(file)}`);
  instance.closeSync();
  await rm(csv);
}

/** Writes the two files in a folder that exists, and gives their paths. */
export async function writeWorkload(workload: Workload, folder: string): Promise<Both<string>> {
  const { format = 'csv' } = workload;
  const files = both((side) => path.join(folder, `${side}.${format}`));
  for (const [index, side] of SIDES.entries()) {
    const csv = csvOf(workload[side], seeded(2024 + index));
    const file = format === 'parquet' ? path.join(folder, 'typed.csv') : files[side];
    await writeFile(file, format === 'tsv' ? withTabsAndCrlf(csv) : csv);
    if (format === 'parquet') await asParquet(file, files[side]);
  }
  return files;
}
