import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Join } from '../../src/join/description';
import { pairArgument, parsePair } from '../../src/join/keys/keyPairs';
import { translate } from '../../src/messages';
import { lines, on, runTexts } from '../engine/joining';
import { misspeltNames } from './names';

const HEADED = { left: { path: 'left.csv', header: true }, right: { path: 'right.csv', header: true } };
const keys = (cells: string[]): string => lines('id,n', cells.length, (n) => `"${cells[n]}",1`);

async function similar(left: string, right: string, settings?: Partial<Join>) {
  const { findings } = await runTexts(left, right, { ...HEADED, ...settings });
  return findings.find(({ kind }) => kind === 'similar-keys');
}

test('likely pairs are listed best first, each key once', async () => {
  const finding = await similar(
    keys(['Slovak Republic', 'St. Lucia', 'Kyrgyzstan', '内蒙古', 'Burma', 'Smith, Joanna']),
    keys(['Kyrgystan', 'Kyrgyz Republic', 'Saint Lucia', 'Slovakia', '内蒙古自治区', 'Myanmar', 'Joanna Smith']),
  );
  expect(finding?.pairs?.map(pairArgument)).toEqual([
    'Smith, Joanna=Joanna Smith',
    'Kyrgyzstan=Kyrgystan',
    'St. Lucia=Saint Lucia',
    '内蒙古=内蒙古自治区',
    'Slovak Republic=Slovakia',
  ]);
});

test.each([
  ['1000001', '1000002'],
  ['2024-01-31', '2024-01-30'],
  ['31 March 2024', '30 March 2024'],
  ['3 January 2024', '3 February 2024'],
  ['CUSTOMER-0012', 'CUSTOMER-0013'],
  ['ORDER12A', 'ORDER12B'],
  ['Highway 66', 'Highway 68'],
  ['Terminal A', 'Terminal B'],
  ['Henry VII', 'Henry VIII'],
  ['GOOGL', 'GOOG'],
  ['XKQJPT', 'XKQJPA'],
  ['Iran', 'Iraq'],
  ['North Korea', 'South Korea'],
  ['新华路街道', '新兴路街道'],
  ['北京市第一实验中学', '北京市第二实验中学'],
  ['Viet Nam', 'Vietnam'],
])('%s is not offered for %s', async (left, right) => {
  expect(await similar(keys([left]), keys([right]))).toBeUndefined();
});

test('a rejected pair gives way to the next best, and pairs are spelt as in the files', async () => {
  const pairs = [{ left: 'Kyrgyzstan', right: 'Kyrgystan', rejected: true }];
  const finding = await similar(keys(['Kyrgyzstan']), keys(['Kyrgystan', 'Kyrgyz Rep.']), { pairs, match: ['loose'] });
  expect(finding?.pairs).toEqual([{ left: 'Kyrgyzstan', right: 'Kyrgyz Rep.' }]);
});

test('a composite key is paired in one part, once, where the others agree', async () => {
  const finding = await similar(
    'year,id\n2000,Kyrgyzstan\n2001,Kyrgyzstan\n2000,Colombia\n',
    'year,id\n2000,Kyrgystan\n2001,Kyrgystan\n2001,Columbia\n',
    { on: on('year', 'id') },
  );
  expect(finding?.pairs).toEqual([{ left: 'Kyrgyzstan', right: 'Kyrgystan', part: 2 }]);
});

test('among many keys it finds the right ones, and says that it looked at only some', async () => {
  const names = misspeltNames(10_500);
  const finding = (await similar(
    keys(names.map(([name]) => name)),
    keys(names.slice(0, 300).map(([, typo]) => typo)),
  ))!;
  const truth = new Map(names);
  expect(finding.pairs!.length).toBeGreaterThan(270);
  expect(finding.pairs!.filter(({ left, right }) => truth.get(left) !== right)).toEqual([]);
  expect(translate(finding.message)).toContain('Only 10,300 of the 10,800 unmatched keys');
});

test('any pair can be typed', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a2=\\ \n😀'), minLength: 1 });
  const pairs = fc.record({ left: text, right: text, part: fc.constantFrom(undefined, 2, 10) });
  fc.assert(
    fc.property(pairs, (pair) => void expect(parsePair(pairArgument(pair))).toEqual({ ...pair })),
    { seed: 18 },
  );
  expect(['a', 'a=', 'a=b=c', '0=a=b'].map(parsePair)).toEqual([undefined, undefined, undefined, undefined]);
});
