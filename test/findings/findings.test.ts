import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Join } from '../../src/join/description';
import type { MatchRule } from '../../src/join/keys/matching';
import type { Finding } from '../../src/join/problem';
import { applyRemedy } from '../../src/join/applyRemedy';
import { translate } from '../../src/messages';
import { describeJoin, lines, on, runTexts } from '../engine/joining';
import { problemFrom } from '../tables/reading';

const keys = (...ids: string[]) => lines('id,n', ids.length, (n) => `${ids[n]},${n}`);
const warningsOf = ({ findings }: { findings: Finding[] }) => findings.filter(({ severity }) => severity === 'warning');

/** The only warning of a join, and the same join run again with its remedy. */
async function remedied(left: string, right: string, settings?: Partial<Join>) {
  const warnings = warningsOf(await runTexts(left, right, settings));
  expect(warnings).toHaveLength(1);
  const finding = warnings[0]!;
  const after = await runTexts(left, right, applyRemedy(describeJoin(settings), finding.remedy!));
  expect(warningsOf(after)).toEqual([]);
  return { finding, text: translate(finding.message), rowsAfter: after.tally.rows.inner };
}

test('a clean join has no warning, and says how its keys repeat', async () => {
  const { findings } = await runTexts(keys('a', 'a', 'b'), keys('a', 'b'));
  expect(findings).toMatchObject([{ kind: 'relationship', severity: 'info', message: { args: { shape: 'm:1' } } }]);
});

test('unmatched and keyless rows are counted, with examples to jump to', async () => {
  const { findings } = await runTexts(keys('a', 'x', 'y', 'y', '\\N'), keys('a', 'z'));
  expect(findings.slice(1)).toMatchObject([
    { kind: 'unmatched', side: 'left', count: 3, examples: [{ key: 'y', place: { line: 4 } }, { key: 'x' }] },
    { kind: 'keyless', side: 'left', count: 1, examples: [{ key: '', place: { line: 6 } }] },
    { kind: 'unmatched', side: 'right', count: 1, examples: [{ key: 'z', place: { side: 'right', line: 3 } }] },
  ]);
});

test('a header that comes again is named, and a key that is only the same word is not', async () => {
  const run = await runTexts(keys('a', 'id') + keys('b') + keys('c').replace('n', ' N'), keys('a', 'b', 'c'));
  expect(warningsOf(run)).toMatchObject([{ kind: 'header', side: 'left', count: 2, place: { line: 4 } }]);
});

describe('near misses', () => {
  test.each([
    [
      'number',
      keys('004', '004', '5'),
      keys('4', '5'),
      '2 rows of left.csv and 1 row of right.csv would match as numbers (“004” and “4”).',
      3,
    ],
    [
      'case',
      keys('Ab', 'c'),
      keys('aB', 'c'),
      '1 row of left.csv and 1 row of right.csv would match in either letter case (“Ab” and “aB”).',
      2,
    ],
    [
      'date',
      keys('2024-01-31'),
      keys('31/01/2024'),
      '1 row of left.csv and 1 row of right.csv would match as dates (“2024-01-31” and “31/01/2024”).',
      1,
    ],
  ])('by %s', async (rule, left, right, text, rowsAfter) => {
    expect(await remedied(left, right)).toMatchObject({
      finding: { remedy: { value: [rule] }, estimated: false },
      text: expect.stringContaining(`${text} An inner join would then have ${rowsAfter} row`),
      rowsAfter,
    });
  });

  test('of a key whose partner already has a match', async () => {
    const { finding } = await remedied(keys('ab', 'AB'), keys('ab'));
    expect(finding).toMatchObject({ count: 1, examples: [{ key: 'AB', partner: 'ab' }] });
  });

  test('keep the rules in force', async () => {
    expect((await remedied(keys('01', 'a'), keys('1', 'A'), { match: ['case'] })).finding.remedy?.value).toEqual([
      'case',
      'number',
    ]);
  });

  test('offer both day orders when both would match', async () => {
    const { finding } = await remedied(keys('2024-02-03', '2024-03-02'), keys('03/02/2024'));
    expect([finding.remedy?.value, finding.alternative?.value]).toEqual([['date:dmy'], ['date:mdy']]);
  });

  test('combine rules for the parts of one key', async () => {
    expect((await remedied('id,k\n01,a\n', 'id,k\n1,A\n', { on: on('id', 'k') })).rowsAfter).toBe(1);
  });

  test('are estimated, and say so, past the sample', async () => {
    const left = lines('id', 30_000, (n) => (n < 15_000 ? `0${n}` : `x${n}`));
    const { finding, text } = await remedied(left, lines('id', 15_000, String));
    expect(finding.estimated).toBe(true);
    expect(text).toMatch(/^An estimated/);
    expect(Math.abs(finding.count - 30_000)).toBeLessThan(300);
  });
});

test('a key that matches nothing gets the better one', async () => {
  const left = lines('id,sku', 20, (n) => `${100 + n},p${n % 5}`);
  const { finding, rowsAfter } = await remedied(
    left,
    lines('id,price', 5, (n) => `p${n},9.50`),
  );
  expect([finding.remedy, rowsAfter]).toEqual([{ option: 'on', value: [{ left: 'sku', right: 'id' }] }, 20]);
});

test('with no better key, one key of each side is shown', async () => {
  const run = await runTexts('id\nA-1\n', 'id\nB1\n');
  expect(warningsOf(run)).toMatchObject([{ kind: 'no-match', examples: [{ key: 'A-1' }, { key: 'B1' }] }]);
});

test.each<[string, string, Partial<Join>, string[]]>([
  ['a whole key', keys('1', 'null'), {}, ['null']],
  ['one part', keys('1', 'NULL'), { on: on('id', 'n') }, ['NULL']],
  ['a key whose case is folded', keys('1', 'NULL'), { match: ['case'], nulls: ['-'] }, ['-', 'NULL']],
])('the word null as %s', async (_, text, settings, nulls) => {
  expect(await remedied(text, text, settings)).toMatchObject({
    finding: { kind: 'null-word', count: 2, remedy: { value: nulls } },
    rowsAfter: 1,
  });
});

test('many-to-many lists the keys that multiply most', async () => {
  const run = await runTexts(keys('a', 'a', 'b', 'b', 'b', 'c'), keys('a', 'a', 'b', 'b', 'c', 'c'));
  expect(warningsOf(run)).toMatchObject([{ kind: 'many-to-many', count: 9, examples: [{ key: 'b' }, { key: 'a' }] }]);
});

test('keys that repeat on different sides are not many-to-many', async () => {
  expect(warningsOf(await runTexts(keys('a', 'a', 'b'), keys('a', 'b', 'b')))).toEqual([]);
});

describe('an expectation', () => {
  const [once, twice] = [keys('a', '', ''), keys('a', 'k7', 'k7')];

  test('is met whatever rows have no key', async () => {
    expect((await runTexts(once, twice, { expect: '1:m' })).tally.rows.inner).toBe(1);
  });

  test.each(['1:1', 'm:1'] as const)('%s names the repeated key and its second line', async (shape) => {
    const problem = await problemFrom(runTexts(once, twice, { expect: shape }));
    expect(problem).toMatchObject({ text: expect.stringContaining('“k7” 2 times'), place: { side: 'right', line: 4 } });
  });
});

test.each([
  [2, (n: number) => (n < 2700 ? 'hot' : `k${n}`), true],
  [8, (n: number) => (n < 1200 ? 'hot' : `k${n}`), true],
  [8, (n: number) => `k${n}`, false],
  [1, () => 'hot', false],
])('skew among %i reducers (%#)', async (reducers, key, isSkewed) => {
  const run = await runTexts(lines('id', 3000, key), 'id\nhot\nk2999\n', { reducers });
  const found = warningsOf(run).map(({ kind, examples }) => [kind, examples[0]?.key]);
  expect(found).toEqual(isSkewed ? [['skew', 'hot']] : []);
});

describe('dates and times', () => {
  const hours = (spell: (day: number, hour: number) => string, count = 12) =>
    keys(...Array.from({ length: count }, (_, n) => spell(1 + (n >> 2), n % 4)));
  const iso = (day: number, hour: number) => `2024-03-0${day}T0${hour}:00:00Z`;

  test('hours spelt in two ways get time', async () => {
    const { finding, rowsAfter } = await remedied(
      hours(iso),
      hours((day, hour) => `2024-03-0${day} ${hour}:00`),
    );
    expect([finding.remedy?.value, rowsAfter]).toEqual([['time'], 12]);
  });

  test('hours that the other side lacks get no rule', async () => {
    expect(warningsOf(await runTexts(hours(iso), hours(iso, 11)))).toEqual([]);
  });

  test.each<[MatchRule[], MatchRule[]]>([
    [[], ['date']],
    [['time'], ['date']],
    [['time', 'date:dmy'], ['date:dmy']],
  ])('hours against days, under %j, get %j', async (match, remedy) => {
    const { finding, rowsAfter } = await remedied(hours(iso), keys('2024-03-01', '2024-03-02', '2024-03-03'), {
      match,
    });
    expect([finding.remedy?.value, rowsAfter]).toEqual([remedy, 12]);
  });

  test('an order that one side would object to is fixed for each', async () => {
    const { finding, rowsAfter } = await remedied(keys('13/02/2024', '03/02/2024'), keys('02/03/2024'));
    expect([finding.remedy?.value, rowsAfter]).toEqual([['date:dmy,mdy'], 1]);
  });
});

test('a remedy states the rows that it gives, and whether they multiply', async () => {
  const side = fc.array(fc.constantFrom('a', 'A', 'b', 'B', 'c'), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(side, side, async (left, right) => {
    const { findings, tally } = await runTexts(keys(...left), keys(...right));
    const partners = (key: string, others: string[]) =>
      others.filter((other) => other.toLowerCase() === key.toLowerCase()).length;
    const gains = (own: string[], others: string[]) =>
      own.some((key) => !others.includes(key) && partners(key, others) > 0);
    const expected = {
      rowsAfter: left.reduce((sum, key) => sum + partners(key, right), 0),
      becomesManyToMany:
        tally.manyToMany.count === 0 && left.some((key) => partners(key, left) > 1 && partners(key, right) > 1),
    };
    const said = findings.filter(({ kind }) => kind === 'near-miss').map(({ message }) => message.args);
    expect(said).toMatchObject(gains(left, right) || gains(right, left) ? [expected] : []);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

describe('words for a missing value', () => {
  const wordsIn = async (left: string, right: string, settings?: Partial<Join>) =>
    (await runTexts(left, right, settings)).findings.find(({ kind }) => kind === 'null-word')?.remedy?.value;

  test.each(['NA', 'N/A', '#N/A', 'NaN', 'nan', 'None', '-'])('%s among numbers', async (word) => {
    const text = keys('101', word, '102');
    expect(await wordsIn(text, text)).toEqual([word]);
    expect(await wordsIn(text, text, { on: on('n', 'id'), match: ['case'] })).toEqual([word]);
  });

  test.each([
    ['Namibia', keys('FR', 'NA', 'NA', 'US'), keys('FR', 'NA', 'US'), undefined],
    ['Namibia, where every country repeats', keys('FR', 'FR', 'NA', 'NA'), keys('FR', 'FR', 'NA', 'NA'), undefined],
    ['a level', keys('Low', 'None', 'Very high'), keys('Low', 'None', 'Very high'), undefined],
    ['on one side only', keys('1', 'NA'), keys('1'), undefined],
    ['alone in repeating', keys('FR', 'NA', 'NA'), keys('FR', 'NA', 'NA'), ['NA']],
    ['among longer codes', keys('FRA', 'NA'), keys('FRA', 'NA'), ['NA']],
  ])('%s', async (_, left, right, words) => expect(await wordsIn(left, right)).toEqual(words));
});

describe('rounded ids', () => {
  const rounded = async (left: string, settings?: Partial<Join>) =>
    (await runTexts(left, keys('123456789012345678'), settings)).findings.filter(({ kind }) => kind === 'rounded-ids');

  test.each<Partial<Join>>([{}, { match: ['number'] }, { match: ['case'] }, { on: on('n', 'id') }])(
    'are counted under %j',
    async (settings) => {
      const found = await rounded(keys('7', '1.23457E+17', '1.23457E+17', '4E+12'), settings);
      expect(found).toMatchObject([{ side: 'left', count: 3, place: { line: 3 } }]);
    },
  );

  test('are not phone numbers, small exponents or round numbers', async () => {
    const others = keys('+4930123456', '1.5E+03', '123000000000000');
    expect([await rounded(others), await rounded(others, { match: ['number'] })]).toEqual([[], []]);
  });
});

test('a better key brings the rule that it needs', async () => {
  const left = lines('id,sku', 20, (n) => `x${n},00${n % 5}`);
  const { finding, text, rowsAfter } = await remedied(
    left,
    lines('id,sku', 5, (n) => `y${n},${n}`),
  );
  expect([finding.remedy, rowsAfter]).toEqual([{ option: 'on', value: on('sku'), match: ['number'] }, 20]);
  expect(text).toContain('20 rows');
});

test('keys that look the same are told apart in words', async () => {
  const [finding] = warningsOf(await runTexts('id\na\u00a0b\n', 'id\na b\n'));
  expect(translate(finding!.message)).toMatch(/“a\\u00a0b”.*“a b”/);
});
