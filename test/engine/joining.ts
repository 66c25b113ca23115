import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { resultOutput, type Output } from '../../src/engine/results/output';
import { budgetFor, type Budget } from '../../src/engine/runtime/budget';
import { reduceToText } from '../../src/engine/results/rows';
import { runJob } from '../../src/app/runJob';
import type { Joined } from '../../src/engine/results/joined';
import { saveOutput } from '../../src/app/saveOutput';
import type { Task } from '../../src/engine/runtime/task';
import { openEngine, type Engine } from '../../src/engine/tasks';
import { newJoin, type Join } from '../../src/join/description';
import { openTables } from '../../src/tables/openTables';
import { scratch } from '../tables/scratch';

export const WORKER = fileURLToPath(new URL('../../dist/worker.js', import.meta.url));

/** Makes a few hundred records take many splits, spills, merge passes and segments. */
export const CRAMPED = {
  storeBytes: 0,
  spillFiles: 8,
  splitBytes: 512,
  fanIn: 3,
};

export const on = (...names: string[]) => names.map((name) => ({ left: name, right: name }));

export const describeJoin = (settings: Partial<Join> = {}): Join => ({
  ...newJoin({ path: 'left.csv' }, { path: 'right.csv' }),
  on: on('id'),
  ...settings,
});

export const openTexts = (left: string, right: string, join: Join) =>
  openTables(join, { [join.left.path]: left, [join.right.path]: right });

/** A small join's workspace, but for these changes. It lasts until the test ends. */
export async function openWorkspace(plan: Partial<Budget> = {}): Promise<Engine> {
  const workspace = await openEngine({ ...budgetFor({ tempDir: tmpdir(), workerScript: WORKER }, 0), ...plan });
  onTestFinished(() => workspace.close());
  return workspace;
}

/** Maps and shuffles two texts, on `id` unless the settings say otherwise. */
export async function runTexts(
  left: string,
  right: string,
  settings?: Partial<Join>,
  plan?: Partial<Budget>,
  task?: Task,
) {
  const join = describeJoin(settings);
  return runJob(await openWorkspace(plan), await openTexts(left, right, join), join, task);
}

export async function csvOf(run: Joined, output: Output): Promise<string> {
  const pieces: Buffer[] = [];
  for await (const piece of reduceToText(run, output, ',', {})) pieces.push(Buffer.from(piece));
  return Buffer.concat(pieces).toString();
}

export async function joinTexts(
  left: string,
  right: string,
  settings?: Partial<Join>,
  plan?: Partial<Budget>,
): Promise<string> {
  const run = await runTexts(left, right, settings, plan);
  return csvOf(run, resultOutput(run, describeJoin(settings)));
}

/** Joins two texts into a file, and returns its path. */
export async function saveAs(
  name: string,
  left: string,
  right: string,
  settings?: Partial<Join>,
  plan?: Partial<Budget>,
): Promise<string> {
  const run = await runTexts(left, right, settings, plan);
  const path = scratch()(name);
  await saveOutput(run, resultOutput(run, describeJoin(settings)), { path, replace: false, inputs: [] }, {});
  return path;
}

/** A header, and then a line for each number below `count`. */
export const lines = (header: string, count: number, line: (n: number) => string | number): string =>
  `${header}\n${Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('')}`;
