import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { afterEach, describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/paths';
import { LANGUAGES, message, t, translate } from '../../src/messages';
import { composed } from '../../src/messages/composed';
import { english } from '../../src/messages/en';
import { inert } from '../../src/messages/format';
import { useLanguage } from '../../src/messages/languages';

afterEach(() => useLanguage('en'));

const inEachLanguage = (say: () => string): string[] =>
  LANGUAGES.map((language) => {
    useLanguage(language);
    return say();
  });

test('a translation shows each value as the kind that English names', () => {
  expect(inEachLanguage(() => t('longRow', { file: 'a.csv', line: 12345, count: 1200, width: 1 }))).toEqual([
    expect.stringMatching(/^a\.csv:12345: this row has 1,200 cells, but the table has 1 column\./),
    expect.stringMatching(/^a\.csv:12345：\D+ 1,200 \D+ 1 \D+$/),
    expect.stringMatching(/^a\.csv:12345：\D+ 1,200 \D+ 1 \D+$/),
  ]);
});

test('terms, lists and quotation marks are those of the language', () => {
  const step = message('compareAlone', { key: 'k', record: 'r', keeping: ['left', 'full', 'anti'] });
  expect(inEachLanguage(() => translate(JSON.parse(JSON.stringify(step))))).toEqual([
    'Key “k”: “r” has no partner. Only left, full and anti keep it.',
    '键“k”：“r”没有匹配，只有左外连接、全外连接、反连接保留它。',
    '鍵「k」：「r」沒有對應，只有左外聯結、全外聯結、反聯結保留它。',
  ]);
});

describe('the user’s text is shown as it is', () => {
  const SYNTAX = ['{file}', '{text}', '{n, plural, one {a} other {b}}', '{', '}', "'", '#', '$&', '$1', '$$', '\n'];
  const text = fc.array(fc.constantFrom(...SYNTAX), { minLength: 1 }).map((parts) => parts.join(''));

  test.each([
    ['in a phrase', (file: string) => t('allLinesSkipped', { file, count: 2 })],
    ['in a phrase within another', (home: string) => t('noJdk', { home })],
  ])('%s', (_, say) => {
    const marked = inEachLanguage(() => say('@'));
    const property = fc.property(text, (value) => {
      expect(inEachLanguage(() => say(value))).toEqual(marked.map((each) => each.split('@').join(inert(value))));
    });
    fc.assert(property, { seed: 1 });
  });

  test('as a separator with no name', () => {
    expect([';', 'x'].map((delimiter) => t('separatorName', { delimiter }))).toEqual(['Semicolon', 'x']);
  });
});

test('every message is used', () => {
  const source = ['src', 'webview']
    .flatMap((folder) =>
      readdirSync(path.join(ROOT, folder), { recursive: true }).map((file) => path.join(folder, file)),
    )
    .filter((file) => /\.tsx?$/.test(file) && !file.startsWith(path.join('src', 'messages')))
    .map((file) => readFileSync(path.join(ROOT, file), 'utf8'))
    .join('\n');
  const ids = Object.keys({ ...english, ...composed }).filter((id) => !id.includes('.'));
  expect(ids.filter((id) => !source.includes(`'${id}'`))).toEqual([]);
});
