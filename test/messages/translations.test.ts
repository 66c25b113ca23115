import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { LESSONS, ROOT } from '../../scripts/paths';
import { LANGUAGES } from '../../src/messages';
import { english } from '../../src/messages/en';
import { cli } from '../../src/messages/en/cli';
import { KINDS } from '../../src/messages/kinds';
import { languageFor, LOCALES } from '../../src/messages/languages';

const MESSAGES = path.join(ROOT, 'src', 'messages');
const json = (...file) => JSON.parse(readFileSync(path.join(...file), 'utf8'));
const HAN = /\p{Script=Han}/u;
/** Chinese courses use these terms in English. */
const KEPT_IN_ENGLISH = /\b((Map|Reduce) Join|Hadoop|Map|mapper|Shuffle|Reduce|reducer|JSON|Parquet|MB)\b|\\x01/g;

const PLURAL = /\{(\w+), plural, one \{[^{}]*\} other \{[^{}]*\}\}/g;
const PLACEHOLDER = /\{(\w+)(?:, (\w+))?\}/g;

function parse(phrase: string) {
  const simple = phrase.replace(PLURAL, '{$1, plural}');
  const placeholders = [...simple.matchAll(PLACEHOLDER)].map(([, name, kind = 'text']) => ({ name, kind }));
  return { placeholders, names: new Set(placeholders.map(({ name }) => name)), words: simple.replace(PLACEHOLDER, '') };
}

const topics = await Promise.all(
  readdirSync(path.join(MESSAGES, 'en'))
    .filter((file) => file !== 'index.ts')
    .map(async (file) => ({
      name: path.parse(file).name,
      ids: Object.values(await import(path.join(MESSAGES, 'en', file))).flatMap(Object.keys),
    })),
);

test('no phrase is defined twice', () => {
  expect(topics.flatMap(({ ids }) => ids).sort()).toEqual(Object.keys(english).sort());
});

test.each(LANGUAGES)('every placeholder in %s is well formed, and of a known kind', (language) => {
  for (const [id, phrase] of Object.entries(LOCALES[language].words)) {
    const { placeholders, words } = parse(phrase);
    expect(words, id).not.toMatch(/[{}]/);
    for (const { kind } of placeholders) expect(Object.keys(KINDS), id).toContain(kind);
  }
});

describe.each(LANGUAGES.filter((language) => language !== 'en'))('%s', (language) => {
  const phrases = Object.entries(LOCALES[language].words);

  test('has the phrases of the English, and no other', () => {
    expect(phrases.map(([id]) => id).sort()).toEqual(
      Object.keys(english)
        .filter((id) => !(id in cli))
        .sort(),
    );
  });

  test.each(topics.filter(({ name }) => name !== 'cli'))('has each phrase of $name once, in order', ({ name, ids }) => {
    const text = readFileSync(path.join(MESSAGES, language, `${name}.json`), 'utf8');
    expect(text.match(/(?<=^ {2}")[^"]+/gm)).toEqual(ids);
  });

  test('has the placeholders of the English', () => {
    for (const [id, phrase] of phrases) expect(parse(phrase).names, id).toEqual(parse(english[id]).names);
  });

  test('leaves nothing in English', () => {
    const isEnglish = (words: string) => !HAN.test(words) && /[a-z]/i.test(words.replace(KEPT_IN_ENGLISH, ''));
    expect(phrases.filter(([, phrase]) => isEnglish(parse(phrase).words))).toEqual([]);
  });

  test('has every string of the manifest, with the same links', () => {
    const used = readFileSync(path.join(ROOT, 'package.json'), 'utf8').match(/(?<="%)[\w.]+(?=%")/g);
    const manifest = json(ROOT, 'package.nls.json');
    const translated = json(ROOT, `package.nls.${language.toLowerCase()}.json`);
    expect(Object.keys(manifest).sort()).toEqual([...new Set(used)].sort());
    for (const [id, text] of Object.entries(manifest)) {
      expect(translated[id], id).toMatch(HAN);
      expect(translated[id].match(/command:[\w.]+/g)).toEqual(text.match(/command:[\w.]+/g));
    }
  });

  test.each(readdirSync(LESSONS))('has every note of lesson %s', (name) => {
    const { title, notes } = json(LESSONS, name, `${name}.join.json`);
    const texts = notes.flatMap((note) => [note.text, note.try?.text ?? []].flat());
    for (const prose of [title, ...texts]) expect(prose[language], prose.en).toMatch(HAN);
  });
});

test.each([
  ['zh-cn', 'zh-CN'],
  ['zh', 'zh-CN'],
  ['zh-Hans-HK', 'zh-CN'],
  ['zh-tw', 'zh-TW'],
  ['zh-Hant', 'zh-TW'],
  ['zh-HK', 'zh-TW'],
  ['de', 'en'],
])('the language nearest to %s is %s', (tag, language) => {
  expect(languageFor(tag)).toBe(language);
});
