import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { LESSONS, ROOT } from '../../scripts/paths';
import { LANGUAGES } from '../../src/messages';
import { cli } from '../../src/messages/en/cli';
import { editor } from '../../src/messages/en/editor';
import { panel } from '../../src/messages/en/panel';
import { problems } from '../../src/messages/en/problems';
import { servers } from '../../src/messages/en/servers';
import { story } from '../../src/messages/en/story';
import { teaching } from '../../src/messages/en/teaching';
import { languageFor, TRANSLATIONS } from '../../src/messages/languages';

const json = (...file) => JSON.parse(readFileSync(path.join(...file), 'utf8'));
const HAN = /\p{Script=Han}/u;
/** Chinese courses use these terms in English. */
const KEPT_IN_ENGLISH = ['map', 'shuffle', 'hadoop'];

test('no message id is defined twice', () => {
  const ids = [cli, editor, panel, problems, servers, story, teaching].flatMap(Object.keys);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});

describe.each(LANGUAGES.filter((language) => language !== 'en'))('%s', (language) => {
  test('has every message, translated', () => {
    const shapes = (catalog) => Object.fromEntries(Object.entries(catalog).map(([id, entry]) => [id, typeof entry]));
    expect(shapes(TRANSLATIONS[language])).toEqual(shapes(TRANSLATIONS.en));
    const untranslated = Object.entries(TRANSLATIONS[language]).filter(
      ([, entry]) => typeof entry === 'string' && !HAN.test(entry),
    );
    expect(untranslated.map(([id]) => id)).toEqual(KEPT_IN_ENGLISH);
  });

  test('has every string of the manifest, with the same links', () => {
    const used = readFileSync(path.join(ROOT, 'package.json'), 'utf8').match(/(?<="%)[\w.]+(?=%")/g);
    const english = json(ROOT, 'package.nls.json');
    const translated = json(ROOT, `package.nls.${language.toLowerCase()}.json`);
    expect(Object.keys(english).sort()).toEqual([...new Set(used)].sort());
    for (const [id, text] of Object.entries(english)) {
      expect(translated[id], id).toMatch(HAN);
      expect(translated[id].match(/command:[\w.]+/g)).toEqual(text.match(/command:[\w.]+/g));
    }
  });

  test.each(readdirSync(LESSONS))('has every note of lesson %s', (name) => {
    const { title, notes } = json(LESSONS, name, `${name}.join.json`);
    for (const prose of [title, ...notes.map(({ text }) => text)]) expect(prose[language], prose.en).toMatch(HAN);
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
