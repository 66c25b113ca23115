import { expect, test } from 'vitest';
import { applyRemedy } from '../../src/join/applyRemedy';
import type { KeyPart } from '../../src/join/description';
import { describeJoin, joinTexts, lines, runTexts } from '../engine/joining';

const SALES = lines('day,n', 4, (n) => `2024-0${n + 1}-1${n},${n}`);
const on = [{ left: 'day', right: 'since' }];
const asOfFinding = async (left: string, right: string) =>
  (await runTexts(left, right, { on })).findings.find(({ kind }) => kind === 'as-of');

test('dates that interleave are offered an as-of join', async () => {
  const rates = 'since,rate\n2024-01-01,a\n2024-03-01,b\n';
  const { remedy } = (await asOfFinding(SALES, rates))!;
  const join = applyRemedy(describeJoin({ on, select: [{ side: 'right', column: 'rate' }] }), remedy!);
  expect(await joinTexts(SALES, rates, join)).toBe('rate\na\na\nb\nb\n');
});

test.each([
  ['dates of another year', SALES, 'since,rate\n2025-01-01,a\n2025-03-01,b\n'],
  ['numbers', 'day,n\n2,a\n4,b\n', 'since,rate\n1,a\n3,b\n'],
])('%s are not', async (_, left, right) => expect(await asOfFinding(left, right)).toBeUndefined());

test('a compared join points to the rows that have no partner, and holds partners to what is expected', async () => {
  const rates = 'since,rate\n2024-02-01,a\n2024-03-01,b\n2025-01-01,c\n';
  const after: KeyPart[] = [{ ...on[0]!, sign: '>=' }];
  const { findings } = await runTexts(SALES, rates, { on: after });
  const unmatched = findings.filter(({ kind }) => kind === 'unmatched');
  expect(unmatched.map(({ count, examples }) => [count, examples[0]!.place])).toMatchObject([
    [1, { side: 'left', line: 2 }],
    [1, { side: 'right', line: 4 }],
  ]);
  await expect(runTexts(SALES, rates, { on: after, expect: 'm:1' })).rejects.toThrow('2 rows too many');
  const closest = await runTexts(SALES, rates, { on: [{ ...after[0]!, closest: true }], expect: 'm:1' });
  expect(closest.tally.rows.inner).toBe(3);
});
