import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claim, copy, heap, release } from '../../src/engine/heap';
import { resultOutput } from '../../src/engine/output';
import { pagedRun } from '../../src/engine/paging/pagedRun';
import type { Join } from '../../src/join/description';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { MIB } from '../../src/join/limits';
import { JoinError } from '../../src/join/problem';
import { csvOf, describeJoin, joinTexts, lines, runTexts } from './joining';

const rarely = <T>(usual: fc.Arbitrary<T>, ...odd: T[]) =>
  fc.oneof({ arbitrary: usual, weight: 8 }, { arbitrary: fc.constantFrom(...odd), weight: 1 });

const key = rarely(
  fc.constantFrom('1', '2', 'a b', 'a-b', 'k'.repeat(127)),
  ...['', ' 1', '1\t', '"1"', '\\N', 'é', 'e\u0301', 'abcde\u0301', '"a,b"', 'k'.repeat(128)],
);
const cell = rarely(
  fc.constantFrom('', 'x', '+-. !', '小米', '"a,b"', '"a\nb"', '"a\r\nb"', '"say ""no"""', '""""', 'y'.repeat(40)),
  ...['""', '"x"', '9" nail', 'a"",b', '"a,\rb"', 'a\rb', 'z'.repeat(1990), 'z'.repeat(5000)],
);
const ending = rarely(fc.constantFrom('\n', '\r\n'), '\r', '\n\n', ',\n', '\n,,\n', '\nshort\n');

/** A table of three columns, with its key in any of them. */
const table = fc
  .tuple(
    fc.nat(2),
    fc.array(fc.tuple(key, cell, cell, ending), { maxLength: 30, size: 'max' }),
    rarely(fc.constantFrom('', '1,1,1'), '1,"x"y,1\n', '1,"x,1\n', '1,2,3,4\n'),
  )
  .map(([column, rows, last]) => {
    const spell = (id: string, ...others: string[]) => others.toSpliced(column, 0, id).join();
    return `${spell('id', 'a', 'b')}\n${rows.map(([id, a, b, end]) => spell(id, a, b) + end).join('')}${last}`;
  });

async function outcome(left: string, right: string, settings: Partial<Join>, splitBytes: number) {
  const inputs = { left: { path: 'left.csv', delimiter: ',' }, right: { path: 'right.csv', delimiter: ',' } };
  const join = describeJoin({ ...settings, ...inputs, setAside: true });
  try {
    const run = await runTexts(left, right, join, { splitBytes });
    const rows = await pagedRun(run).rows(join, { offset: 0, limit: 1000 });
    return [await csvOf(run, resultOutput(run, join)), rows, run.blankRows, run.findings];
  } catch (error) {
    if (error instanceof JoinError) return error.problem;
    throw error;
  }
}

test('the fast lanes give the rows, lines and faults that the reader and the encoder give', async () => {
  const options = fc.record({ type: fc.constantFrom(...JOIN_TYPES), indicator: fc.boolean(), keepKeys: fc.boolean() });
  const property = fc.asyncProperty(
    table,
    table,
    options,
    fc.constantFrom(700, MIB),
    async (left, right, own, size) => {
      // With a null declared no key is compared as it stands, which closes both lanes.
      expect(await outcome(left, right, own, size)).toEqual(
        await outcome(left, right, { ...own, nulls: ['none'] }, size),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a row of empty cells is still told from a blank one', async () => {
  const select: Join['select'] = [{ side: 'left', column: 'a' }];
  expect(await joinTexts('id,a\n1,\n2,x\n', 'id\n1\n2\n', { select })).toBe('a\n""\nx\n');
});

test('a run of many keys sorts as their bytes do', async () => {
  const keys = Array.from({ length: 20_000 }, (_, n) =>
    ((n * 7919) % 6007).toString(n % 3 ? 10 : 36).repeat(1 + (n % 5)),
  );
  const order = [...keys.keys()].sort((a, b) => Buffer.from(keys[a]!).compare(Buffer.from(keys[b]!)));
  const left = lines('id,n', keys.length, (n) => `${keys[n]},${n}`);
  const expected = lines('id,n', keys.length, (n) => `${keys[order[n]!]},${order[n]}`);
  expect((await joinTexts(left, 'id\n-\n', { type: 'anti' })) === expected).toBe(true);
});

test.each(['key', 'left'] as const)('records that outgrow the heap are joined in %s order', async (order) => {
  const huge = (n: number): string => String(n).repeat(14 * MIB);
  const [left, right] = [lines('id,a', 3, (n) => `${n},${huge(n)}`), lines('id,b', 3, (n) => `${2 - n},${huge(n)}`)];
  const expected = lines('id,a,b', 3, (n) => `${n},${huge(n)},${huge(2 - n)}`);
  expect((await joinTexts(left, right, { order }, { threads: 2 })) === expected).toBe(true);
});

test('a copy keeps the bytes that would be a NaN', () => {
  const bytes = Buffer.from('0123456789abcdef\x01\0\0\0\0\0\xf0\x7f'.repeat(4), 'latin1');
  const [from, to] = [claim(bytes.length), claim(bytes.length)];
  bytes.copy(heap.bytes, from);
  expect(heap.bytes.subarray(to, copy(from, from + bytes.length, to))).toEqual(bytes);
  release(from);
});
