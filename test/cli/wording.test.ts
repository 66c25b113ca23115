import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatSavedJoin } from '../../src/join/saved/savedJoin';
import { newJoin } from '../../src/join/description';
import { exactly, shorten } from '../../src/messages/format';
import { quoted } from '../../src/messages/kinds';
import { INNER, project } from './cogroup';

test.each([
  [' two  spaces ', ' two  spaces '],
  ['a\tb\r\n', 'a\\tb\\r\\n'],
  ['a\u00a0b\u3000', 'a\\u00a0b\\u3000'],
  ['a\u200b\u00ad\ufeff\u200d\u{e0041}', 'a\\u200b\\u00ad\\ufeff\\u200d\\u{e0041}'],
  ['\x1b[2J\x9b\u202e', '\\x1b[2J\\x9b\\u202e'],
  ['C:\\new 中文 é', 'C:\\new 中文 é'],
  ['👩\u200d🔬 ❤\ufe0f می\u200cروم', '👩\u200d🔬 ❤\ufe0f می\u200cروم'],
])('%j is quoted as %j', (value, shown) => {
  expect(quoted(value)).toBe(`“${shown}”`);
});

test('text that has been made visible stays as it is, and is never cut inside a character', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), (text) => {
    expect(exactly(exactly(text))).toBe(exactly(text));
    expect(shorten(text, 3)).not.toMatch(/\\ud[89a-f]/);
  });
  fc.assert(property, { seed: 1 });
});

const NASTY = 'x\x1b[31m\x9b\nforged\u202e';
const SHOWN = 'x\\x1b[31m\\x9b\\nforged\\u202e';
const OBEYED = /[^\P{Cc}\n]|\u202e|^forged/mu;

test.each([
  [['join', NASTY, 'b.csv']],
  [['join', 'a.csv', 'b.csv', '--on', NASTY]],
  [['join', 'a.csv', 'b.csv', '--type', NASTY]],
  [['join', 'a.csv', 'b.csv', '--order', NASTY]],
  [['join', 'a.csv', 'b.csv', `--${NASTY}`]],
  [[NASTY]],
])('the error for %j shows the text and does not obey it', (args) => {
  const { stderr } = project().run(...args);
  expect(stderr).toContain(SHOWN);
  expect(stderr).not.toMatch(OBEYED);
});

test('nor do a report, a list of keys to choose from, a summary or an exported job', () => {
  const table = `"${NASTY}",v\n"${NASTY}",1\n"${NASTY}",1\n`;
  const { run, read } = project({ 'a.csv': table, 'b.csv': table });
  const join = (...options: string[]) =>
    run('join', 'a.csv', 'b.csv', '--left-header', '--right-header', ...options).stderr;
  const texts = [
    join(),
    join('--on', '1', '--summary', 's.json'),
    join('--on', '1', '--null', NASTY, '--export-job', 'job'),
  ];
  const messages = JSON.parse(read('s.json')).findings.map(({ message }) => message);
  expect([texts[1], messages.join('\n')]).toEqual([
    expect.stringContaining(SHOWN),
    expect.stringContaining('\\x9b\\nforged'),
  ]);
  for (const text of [...texts, read('s.json'), read('job/README.md'), read('job/join.properties')])
    expect(text).not.toMatch(OBEYED);
});

test('-o - is standard output', () => {
  const { join, list } = project();
  expect([join('--on user -o -').stdout, list()]).toEqual([INNER, ['a.csv', 'b.csv']]);
});

test('--infer-types works on a saved join too', () => {
  const saved = { ...newJoin({ path: 'a.csv' }, { path: 'b.csv' }), type: 'anti' as const };
  const { run, read } = project({ 'j.join.json': formatSavedJoin(saved) });
  run('run', 'j.join.json', '--infer-types', '-o', 'out.json');
  expect(JSON.parse(read('out.json'))).toEqual([{ user: 3, name: 'cy' }]);
});
