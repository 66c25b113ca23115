import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { jobOf, swapSides, type Join } from '../../src/join/description';
import { INPUT_EXTENSIONS, outputFormatOf } from '../../src/join/inputs/formats';
import { needsValue } from '../../src/join/remedy';
import { applyRemedy } from '../../src/join/applyRemedy';
import { formatSavedJoin, parseSavedJoin } from '../../src/join/saved/savedJoin';

const JOIN: Required<Join> = {
  left: { path: 'a.csv', header: true, delimiter: '\x01', quote: false, encoding: 'gbk', skip: 2 },
  right: { path: 'b.xlsx', sheet: 'May' },
  on: [{ left: 'id', right: '2' }],
  reducers: 3,
  match: ['case', 'date:dmy'],
  nulls: ['null'],
  expect: 'm:1',
  setAside: true,
  type: 'left',
  order: 'left',
  select: [{ side: 'right', column: 'name' }],
  indicator: true,
  keepKeys: true,
};

test('a saved join keeps every setting', () => {
  expect(parseSavedJoin(formatSavedJoin(JOIN), 'j.join.json')).toEqual(JOIN);
});

test.each([
  ['{', /not valid JSON/],
  [JSON.stringify({ ...JOIN, version: 2 }), /version 2/],
  [JSON.stringify({ ...JOIN, version: 1, match: ['fuzzy'] }), /“match\.0”/],
  [JSON.stringify({ ...JOIN, version: 1, tpye: 'left' }), /no field “tpye”/],
])('a bad saved join is refused with its cause (%#)', (text, cause) => {
  expect(() => parseSavedJoin(text, 'j.join.json')).toThrow(cause);
});

test('a job is a join without the options of its result', () => {
  const { type, order, select, indicator, keepKeys } = JOIN;
  expect(jobOf(JOIN)).not.toHaveProperty('indicator');
  expect({ ...jobOf(JOIN), type, order, select, indicator, keepKeys }).toEqual(JOIN);
});

test('swapping sides mirrors the key, the columns and the expectation', () => {
  const swapped = swapSides(JOIN);
  expect(swapped).toMatchObject({ on: [{ left: '2', right: 'id' }], expect: '1:m', select: [{ side: 'left' }] });
  expect(swapSides(swapped)).toEqual(JOIN);
});

test('a remedy changes one setting, or none if it needs a value', () => {
  expect(applyRemedy(JOIN, { side: 'left', option: 'header', value: false })).toEqual({
    ...JOIN,
    left: { ...JOIN.left, header: false },
  });
  expect(applyRemedy(JOIN, { option: 'expect' })).toEqual({ ...JOIN, expect: undefined });
  expect(needsValue({ side: 'left', option: 'encoding' })).toBe(true);
  expect(applyRemedy(JOIN, { side: 'left', option: 'encoding' })).toBe(JOIN);
});

test('a remedy for the header keeps the key on its column', () => {
  const remedy = { side: 'left', option: 'header', value: true } as const;
  const table = { name: 'a.csv', columns: ['name', 'id'], hasHeader: true };
  const byPosition = [{ left: '2', right: '2' }];
  expect(applyRemedy({ ...JOIN, on: [{ left: 'col2', right: '2' }] }, remedy).on).toEqual(byPosition);
  expect(applyRemedy(JOIN, { ...remedy, value: false }, { left: table, right: table }).on).toEqual(byPosition);
});

test.each([
  ['a.XLSX', 'xlsx'],
  ['a.ndjson', 'jsonl'],
  ['a.txt', 'csv'],
  ['dir.json/result', 'csv'],
  ['a.csv.gz', 'csv'],
  ['a.xls', undefined],
])('%s is written as %s', (file, format) => expect(outputFormatOf(file)).toBe(format));

test('the menus offer a join for every input extension', () => {
  const { contributes } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  for (const menu of ['explorer/context', 'editor/title', 'editor/title/context']) {
    const { when } = contributes.menus[menu].find((item: { command: string }) => item.command === 'cogroup.joinWith');
    const pattern = new RegExp(/=~ \/(.*?)\/i/.exec(when)![1]!, 'i');
    expect(INPUT_EXTENSIONS.filter((extension) => !pattern.test(`data.${extension}`))).toEqual([]);
  }
});
