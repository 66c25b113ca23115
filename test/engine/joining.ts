import { reduce, resultOutput, type Output } from '../../src/engine/reduce';
import { runJob, type Shuffled } from '../../src/engine/runJob';
import { saveOutput } from '../../src/engine/saveOutput';
import { newJoin, type Join } from '../../src/join/description';
import { DelimitedEncoder } from '../../src/tables/delimited/encoder';
import { openTables } from '../../src/tables/openTables';
import { scratch } from '../tables/scratch';

export const on = (...names: string[]) => names.map((name) => ({ left: name, right: name }));

export const describeJoin = (settings: Partial<Join> = {}): Join => ({
  ...newJoin({ path: 'left.csv' }, { path: 'right.csv' }),
  on: on('id'),
  ...settings,
});

export const openTexts = (left: string, right: string, join: Join) =>
  openTables(join, { [join.left.path]: left, [join.right.path]: right });

/** Maps and shuffles two texts, on `id` unless the settings say otherwise. */
export async function runTexts(left: string, right: string, settings?: Partial<Join>, splitBytes?: number) {
  const join = describeJoin(settings);
  return runJob(await openTexts(left, right, join), join, {}, splitBytes);
}

export async function csvOf(run: Shuffled, output: Output): Promise<string> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of reduce(run, output, new DelimitedEncoder(',', false))) chunks.push(chunk);
  return Buffer.concat(chunks).toString();
}

export async function joinTexts(left: string, right: string, settings?: Partial<Join>): Promise<string> {
  const run = await runTexts(left, right, settings);
  return csvOf(run, resultOutput(run, describeJoin(settings)));
}

/** Joins two texts into a file, and returns its path. */
export async function saveAs(name: string, left: string, right: string, settings?: Partial<Join>): Promise<string> {
  const run = await runTexts(left, right, settings);
  const path = scratch()(name);
  await saveOutput(run, resultOutput(run, describeJoin(settings)), { path, replace: false, inputs: [] }, {});
  return path;
}

/** A header, and then a line for each number below `count`. */
export const lines = (header: string, count: number, line: (n: number) => string | number): string =>
  `${header}\n${Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('')}`;
