// The benchmarks' data. It is seeded, so a workload is the same bytes on every machine.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { SIDES, type Both } from '../../src/join/description';

/** Gives a whole number below the one asked for. */
type Random = (below: number) => number;

interface TableShape {
  header: string;
  rows: number;
  row(n: number, random: Random): string;
}

export interface Workload extends Both<TableShape> {
  /** The key column, which has this name on both sides. */
  key: string;
  type: 'inner' | 'left' | 'full';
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

const orders = (rows: number, customer: (random: Random) => number): TableShape => ({
  header: 'order,customer,day,amount,state',
  rows,
  row: (n, random) =>
    `${100_000_000 + n},${customer(random)},${day(random)},${random(10_000)}.${twoDigits(random(100))},${pick(STATES, random)}`,
});

const customers = (rows: number): TableShape => ({
  header: 'customer,name,city,since',
  rows,
  row: (n, random) =>
    `${scattered(n, rows)},${pick(NAMES, random)} ${pick(NAMES, random)}son ${random(1000)},${pick(CITIES, random)},${day(random)}`,
});

/** 5M × 500k rows at scale 1. One order in twenty has a customer that is not known. */
export function star(scale = 1): Workload {
  const known = 500_000 * scale;
  const customer = (random: Random): number => random(known) + (random(20) === 0 ? known : 0);
  return { key: 'customer', type: 'left', left: orders(10 * known, customer), right: customers(known) };
}

/** 1M × 1M rows. A tenth of each side has no partner. */
export function text(): Workload {
  const rows = 1_000_000;
  const email = (n: number): string => `customer.support.account.${String(n).padStart(7, '0')}@mail.example.com`;
  return {
    key: 'email',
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
  return { key: 'customer', type: 'inner', left: orders(3_000_000, customer), right: customers(known) };
}

export const WORKLOADS = { star, text, skew };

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

/** Writes `left.csv` and `right.csv` in a folder that exists, and gives their paths. */
export async function writeWorkload(workload: Workload, folder: string): Promise<Both<string>> {
  const files = { left: path.join(folder, 'left.csv'), right: path.join(folder, 'right.csv') };
  for (const [index, side] of SIDES.entries())
    await writeFile(files[side], csvOf(workload[side], seeded(2024 + index)));
  return files;
}
