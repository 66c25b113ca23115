import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { errorOf, passes } from '../../src/lab/attempt';
import { translate } from '../../src/messages';
import { scratch } from '../tables/scratch';
import { answerTo, labExercise, sandboxFor } from './answers';

const exercise = await labExercise('lab-1-inner');
const RIGHT = answerTo(exercise);
/** The body is line 3. */
const inMap = (body: string) => `export function reduce() {}\nexport function map(cells, file, emit) {\n  ${body}\n}`;

function outcome(attempt) {
  const { line, text } = errorOf(attempt);
  return `${line}: ${translate(text)}`;
}

test('an answer reaches no file, no server and no process', async () => {
  const made = scratch()('made.txt');
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests))).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const write = `writeFileSync(${JSON.stringify(made)}, 'x')`;

  const sandbox = sandboxFor(exercise);
  for (const [source, said] of [
    [`import { writeFileSync } from 'node:fs'; ${write}`, /^1: .*cannot import “node:fs”/],
    [`(await import('fs')).${write}`, /cannot import “fs”/],
    [`import '${url}';`, /cannot import/],
    [inMap(`require('fs').${write}`), /^3: ReferenceError.*require/],
    [inMap(`fetch('${url}')`), /^3: ReferenceError.*fetch/],
    [inMap(`emit.constructor('return process')().exit(1)`), /ReferenceError.*process/],
  ])
    expect(outcome(await sandbox.mark(source))).toMatch(said);
  expect([existsSync(made), requests]).toEqual([false, 0]);

  const { trace } = await sandbox.mark(
    inMap('for (const name of Object.getOwnPropertyNames(globalThis)) emit(name, 1)'),
  );
  const notClasses = trace.calls.map(({ key }) => key).filter((name) => !/^[A-Z]/.test(name));
  expect(notClasses.sort().join(' ')).toBe(
    'console decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval globalThis isFinite isNaN parseFloat parseInt undefined unescape',
  );
});

test('nothing passes from one answer to the next, nor from map to reduce', async () => {
  const sandbox = sandboxFor(exercise);
  const spoiler =
    'globalThis.note = 1; Array.prototype.push = JSON.stringify = Object.prototype.toJSON = () => "\\n>";';
  expect(passes(await sandbox.mark(spoiler + RIGHT))).toBe(false);
  expect(passes(await sandbox.mark(`if (globalThis.note) throw 1; ${RIGHT}`))).toBe(true);
  const shared = answerTo(exercise, {
    top: 'let mapped = 0;',
    skips: '!++mapped',
    lists: 'if (mapped) throw 1; const left = [], right = [];',
  });
  expect(passes(await sandbox.mark(shared))).toBe(true);
});

test.each([
  ['a hog of large arrays', 'const all = []; for (;;) all.push(new Uint8Array(1e7));', /^3: Out of memory.*256 MiB/],
  [
    'a hog that catches',
    'const all = []; for (;;) try { all.push(new ArrayBuffer(1e8)) } catch {}',
    /^[23]: Out of memory/,
  ],
  ['a string that doubles', 'for (let s = "x"; ; ) s += s;', /^3: Out of memory/],
  ['deep recursion', 'map(cells, file, emit);', /^3: Stack overflow/],
  ['recursion in a built-in', 'JSON.parse("[".repeat(1e6));', /^[23]: .*stack overflow/i],
  ['recursion in the parser', 'eval("(".repeat(1e6));', /^[23]: .*stack overflow/i],
  ['endless pairs', 'for (const s = "x".repeat(1e4); ; ) emit("k", s);', /^3: Too much output/],
  ['endless logs, caught', 'for (;;) try { console.log(1) } catch {}', /^3: Too much output/],
  ['a key that is no string', 'emit(1, 1);', /^3: .*must be a string, not 1/],
  ['a promise', 'return Promise.resolve();', /not async/],
  ['a syntax error', 'emit(;', /^3: SyntaxError/],
])('%s is reported, and the next answer runs', async (_, body, said) => {
  const sandbox = sandboxFor(exercise);
  expect(outcome(await sandbox.mark(inMap(body)))).toMatch(said);
  expect(passes(await sandbox.mark(RIGHT))).toBe(true);
});

test('an endless loop is stopped, and so is one long call of a built-in', async () => {
  const bodies = ['try { for (;;) {} } finally { for (;;) {} }', '"a".repeat(1e7).indexOf("a".repeat(1e6) + "b");'];
  const attempts = await Promise.all(bodies.map((body) => sandboxFor(exercise).mark(inMap(body))));
  expect(attempts.map(outcome)).toEqual([
    expect.stringMatching(/^3: Out of time.*5 s\./),
    expect.stringMatching(/^2: Out of time.*built-in/),
  ]);
  expect(attempts[0].fault.at).toMatchObject({ file: 'orders.csv', record: { line: 2 } });
});

test('a new answer cancels a slow one', async () => {
  const sandbox = sandboxFor(exercise);
  const slow = expect(sandbox.mark(inMap('for (;;) {}'))).rejects.toThrow(/cancelled/i);
  expect(passes(await sandbox.mark(RIGHT))).toBe(true);
  await slow;
});
