import { fork } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import type { Resources } from '../../src/engine/runtime/budget';
import { engineService } from '../../src/server/service';
import type { Progress } from '../../src/join/run/run';
import type { EngineApi } from '../../src/protocol';
import { connect } from '../../src/join/channel';
import { problemFrom } from '../tables/reading';
import { scratch } from '../tables/scratch';
import { describeJoin, lines, WORKER } from './joining';

const ENGINE = fileURLToPath(new URL('../../dist/engine.js', import.meta.url));
const ROWS = 60_000;
/** Large enough for workers. */
const LEFT = lines('id,text', ROWS, (n) => `${n % 1000},${'x'.repeat(200)}`);
const FILES = {
  'a.csv': LEFT,
  'b.csv': lines('id,n', 1000, (n) => `${n},${n}`),
  'out.csv': 'earlier',
  'temp/mine': '',
};

/** An engine that spills on two threads. What is given to `during` happens once, at that phase's first progress. */
function engineAt(at: (name?: string) => string, resources: Resources = {}) {
  const actions = new Map<Progress['phase'], () => unknown>();
  const progress = ({ phase }: Progress): void => {
    actions.get(phase)?.();
    actions.delete(phase);
  };
  const all = { threads: 2, memory: 96 << 20, keptBytes: 0, tempDir: at('temp'), workerScript: WORKER, ...resources };
  const engine = engineService({ progress }, all);
  onTestFinished(() => engine.close());
  const join = describeJoin({ left: { path: at('a.csv') }, right: { path: at('b.csv') } });
  return {
    engine,
    during: (phase: Progress['phase'], action: () => unknown) => actions.set(phase, action),
    start: () => engine.start(join, {}),
    save: () => engine.save({ result: join }, at('out.csv')),
  };
}

function expectUntouched(at: (name?: string) => string): void {
  expect([readdirSync(at()).sort(), readdirSync(at('temp'))]).toEqual([
    ['a.csv', 'b.csv', 'out.csv', 'temp'],
    ['mine'],
  ]);
  expect(readFileSync(at('out.csv'), 'utf8')).toBe('earlier');
}

test.each(['map', 'shuffle'] as const)('a job cancelled in its %s can be run again', async (phase) => {
  const at = scratch(FILES);
  const { engine, during, start } = engineAt(at);
  during(phase, () => engine.cancelJob());
  expect((await problemFrom(start())).id).toBe('cancelled');
  expect((await start()).rows.inner).toBe(ROWS);
  expectUntouched(at);
});

test('a cancelled save leaves the earlier file, and the run can be saved again', async () => {
  const at = scratch(FILES);
  const { engine, during, start, save } = engineAt(at);
  await start();
  during('reduce', () => engine.cancelSave());
  expect((await problemFrom(save())).id).toBe('cancelled');
  expectUntouched(at);
  await save();
  expect(readFileSync(at('out.csv'), 'utf8').split('\n')).toHaveLength(ROWS + 2);
});

test('a save outlives the run that it was started from', async () => {
  const at = scratch(FILES);
  const { start, save } = engineAt(at);
  await start();
  await Promise.all([save(), start()]);
  expect(readFileSync(at('out.csv'), 'utf8').split('\n')).toHaveLength(ROWS + 2);
});

test.each([
  ['grows', 'inputChanged', (file: string) => appendFileSync(file, '1,more\n')],
  ['shrinks', 'inputChanged', (file: string) => truncateSync(file, 100)],
  ['vanishes', 'cannotRead', (file: string) => rmSync(file)],
])('an input that %s while it is read stops the join', async (_, id, change) => {
  const at = scratch(FILES);
  const { during, start } = engineAt(at);
  during('map', () => change(at('a.csv')));
  expect(await problemFrom(start())).toMatchObject({ id, text: expect.stringContaining('a.csv') });
});

test.each([
  ['map', 'process.exit(3)', /exit code 3/],
  ['shuffle', 'throw new Error("out of luck")', /out of luck/],
  ['reduce', 'process.exit(0)', /exit code 0/],
])('a worker that dies at a %s task is reported', async (task, death, says) => {
  const script = `import { parentPort } from 'node:worker_threads';
    const on = parentPort.on.bind(parentPort);
    parentPort.on = (event, receive) => on(event, (packet) => { if (packet.a.includes('${task}')) ${death}; receive(packet); });
    await import(${JSON.stringify(pathToFileURL(WORKER).href)});`;
  const at = scratch(FILES);
  const { start, save } = engineAt(at, { workerScript: scratch({ 'worker.mjs': script })('worker.mjs') });
  expect(await problemFrom(start().then(save))).toMatchObject({
    id: 'workerStopped',
    text: expect.stringMatching(says),
  });
  expectUntouched(at);
});

test.each([1, 2])('a temporary folder that cannot be written is named, with %i threads', async (threads) => {
  const at = scratch(FILES);
  const { start } = engineAt(at, { threads, tempDir: at('out.csv') });
  expect(await problemFrom(start())).toMatchObject({ id: 'cannotSpill', text: expect.stringContaining(at('out.csv')) });
});

test.each(['map', 'reduce', 'rest'])('the engine process ends when its channel closes at %s', async (moment) => {
  const at = scratch(FILES);
  const child = fork(ENGINE, { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  onTestFinished(() => void child.kill());
  const leave = (when: string) => when === moment && child.connected && child.disconnect();
  const engine = connect<EngineApi>(
    { progress: ({ phase }: Progress) => leave(phase) },
    { post: (packet: object) => child.connected && child.send(packet), on: (receive) => child.on('message', receive) },
  );
  // A self-join's result takes long enough to write for the channel to close first.
  const join = describeJoin({ left: { path: at('a.csv') }, right: { path: at('a.csv') } });
  void engine
    .start(join, {})
    .then(() => (moment === 'rest' ? leave('rest') : engine.save({ result: join }, at('out.csv'))));
  expect(await once(child, 'exit')).toEqual([0, null]);
  expectUntouched(at);
});
