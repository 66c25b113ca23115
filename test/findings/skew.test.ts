import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/paths';
import { applyRemedy } from '../../src/join/applyRemedy';
import { findingsUnder } from '../../src/join/run/findingsUnder';
import { translate } from '../../src/messages';
import { describeJoin, lines, runTexts } from '../engine/joining';

const skewOf = async (...join: Parameters<typeof runTexts>) =>
  (await runTexts(...join)).findings.find(({ kind }) => kind === 'skew');

test.each([2, 3, 8])('of the first seven lessons, only the one on skew has any, with %i reducers', async (reducers) => {
  const lessons = path.join(ROOT, 'media', 'lessons');
  const skewed = [];
  for (const lesson of readdirSync(lessons).filter((name) => /^[1-7]-/.test(name))) {
    const read = (file: string) => readFileSync(path.join(lessons, lesson, file), 'utf8');
    const { left, right, on } = JSON.parse(read(`${lesson}.join.json`));
    if (await skewOf(read(left.path), read(right.path), { on, reducers })) skewed.push(lesson);
  }
  expect(skewed).toEqual(['6-skew']);
});

test('records with no key can overload a reducer, and salting ends that', async () => {
  const left = lines('id,n', 20_000, (n) => `${n < 18_501 ? '' : n},${n}`);
  const finding = (await skewOf(left, 'id,b\n19000,x\n', { reducers: 4 }))!;
  expect(translate(finding.message)).toMatch(/number 3 gets 94% .* 18,501 of them have no key/);
  expect(findingsUnder([finding], describeJoin())).toEqual([finding]);
  expect(findingsUnder([finding], applyRemedy(describeJoin(), finding.remedy!))).toEqual([]);
});

test.each([2, 5, 16])('a few keys of like size are not skew, however they fall among %i reducers', async (reducers) => {
  for (const keys of [1, 2, 3, 6]) {
    const side = (count: number) => lines('id,n', count, (n) => `k${n % keys},${n}`);
    expect(await skewOf(side(60), side(keys), { reducers })).toBeUndefined();
  }
});
