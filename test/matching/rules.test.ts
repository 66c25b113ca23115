import { expect, test } from 'vitest';
import type { Join } from '../../src/join/description';
import { NO_KEY } from '../../src/join/keys/keys';
import { partReader } from '../../src/join/keys/matching';
import { joinTexts, on, runTexts } from '../engine/joining';
import { LOOSE_CLASSES } from './spellings';

const keys = (...cells: string[]): string => `id\n${cells.map((cell) => `"${cell.replaceAll('"', '""')}"\n`).join('')}`;

test('loose joins the spellings of one key, and nothing else', async () => {
  const rows = LOOSE_CLASSES.flatMap((spellings, n) => spellings.map((key) => `"${key.replaceAll('"', '""')}",${n}\n`));
  const file = `id,class\n${rows.join('')}`;
  const select = [
    { side: 'left', column: 'class' },
    { side: 'right', column: 'class' },
  ] satisfies Join['select'];
  const joined = (await joinTexts(file, file, { match: ['loose'], select })).trim().split('\n').slice(1);
  const expected = LOOSE_CLASSES.flatMap(({ length }, n) => Array<string>(length ** 2).fill(`${n},${n}`));
  expect(joined.sort()).toEqual(expected.sort());
});

test('numbers and dates are read through Excel’s wrapper and full-width forms', () => {
  expect(['="007"', '７．０'].map(partReader({ match: ['loose', 'number'] }))).toEqual(['7', '7']);
  expect(new Set(['="31 Jan 2024"', '２０２４/1/31'].map(partReader({ match: ['date', 'loose'] }))).size).toBe(1);
});

test('under loose, a word for no key covers its other cases only', () => {
  const read = partReader({ match: ['loose'], nulls: ['N/A', '-'] });
  expect(['n/a', '-', '=""', 'NA', '--'].map(read)).toEqual([NO_KEY, NO_KEY, NO_KEY, 'na', '--']);
});

test('under nulls, every way to have no key is one key, and no text is that key', async () => {
  const { tally } = await runTexts('id,a\n,1\n\\N,2\nnone,3\n\\n,4\n(NULL),5\n', 'id,b\n ,1\n', {
    match: ['nulls', 'case'],
    nulls: ['None'],
  });
  expect(tally.sides.left).toMatchObject({ matched: 3, unmatched: 2, keyless: 0 });
});

test.each<[string, string, string, Partial<Join>, string[][]]>([
  ['punctuation', keys('Côte d’Ivoire', 'Peru'), keys("Cote d'Ivoire", 'Peru'), {}, [['loose']]],
  ['case alone', keys('New York', 'Peru'), keys('NEW YORK', 'Peru'), {}, [['case']]],
  ['case and more', keys('New York', 'São Tomé'), keys('NEW YORK', 'Sao Tome'), {}, [['case'], ['loose']]],
  ['dates', keys('2024/01/31'), keys('2024-01-31'), {}, [['date']]],
  ['signs and points', keys('-15', '1.5'), keys('15'), {}, []],
  ['an empty part', 'id,j\na b,\n', 'id,j\na b,N\n', { on: on('id', 'j'), match: ['nulls'] }, []],
])('near misses try loose last: %s', async (_, left, right, settings, remedies) => {
  const { findings } = await runTexts(left, right, settings);
  expect(findings.filter(({ kind }) => kind === 'near-miss').map(({ remedy }) => remedy?.value)).toEqual(remedies);
});
