// A mapper meets rows that the sample never showed. It must read them as the bundled engine does, or stop.
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { writeHome } from '../../scripts/services/hadoop/home';
import { localSettings } from '../../scripts/services/hadoop/settings';
import { lines } from '../lines';
import { scratch } from '../tables/scratch';
import { workspace } from './support';

/** A file whose `tail` lies past the sample, joined here and then in place. */
function joinBothWays(delimiter, tail, options) {
  const text = `id,name,note\n${lines(25_000, (n) => `${n + 10},a,b`)}${tail}`.replaceAll(',', delimiter);
  return joinStored({ 'store/left': text }, options);
}

async function joinStored(files, options = []) {
  const hadoop = scratch();
  const { at, attempt } = workspace({ ...files, 'right.csv': 'id\n1\n2\n' }, { HADOOP_HOME: hadoop('home') });
  const mount = { 'fs.viewfs.mounttable.campus.link./data': pathToFileURL(at('store')).href };
  writeHome(hadoop('home'), { ...localSettings(hadoop('tmp')), ...mount });
  const join = (left) => attempt(['join', left, 'right.csv', '--on', 'id', ...options]);
  return { here: await join('store/left'), there: await join('viewfs://campus/data/left') };
}

test.each([
  ['a spare separator', ',', '1,Ana,x,\n2,Bo,y,\n', [], 'id,name,note\n1,Ana,x\n2,Bo,y\n'],
  ['a quoted line break between tabs', '\t', '1,"A\nna",x\n', [], 'id,name,note\n1,"A\nna",x\n'],
  ['a result row of spaces', ',', '1, , \n', ['--select', 'left.name,left.note'], 'name,note\n ," "\n'],
])('%s comes out the same', async (_, delimiter, tail, options, rows) => {
  const { here, there } = await joinBothWays(delimiter, tail, options);
  expect([here.stdout, there.stdout]).toEqual([rows, rows]);
});

test.each([
  ['after an empty last cell', '2,Bo,\n1,Smith, John,\n', /left:25003: this row has 4 cells/],
  ['before an empty last cell', '1,Smith, John,\n2,Bo,\n', /left:25003: .* may hold a stray separator/],
])('a stray separator %s stops both engines', async (_, tail, reason) => {
  const { here, there } = await joinBothWays(',', tail);
  expect([here.status, there.status, there.stderr]).toEqual([1, 1, expect.stringMatching(reason)]);
});

test('lone quotes between tabs fold no rows', async () => {
  const { here, there } = await joinBothWays('\t', '1,"Ana,x\n2,Bo",y\n');
  expect(here.stdout).toBe('id,name,note\n1,"""Ana",x\n2,"Bo""",y\n');
  expect([there.status, there.stderr]).toEqual([1, expect.stringMatching(/left:25002: quotes fold whole rows/)]);
});

test.each([
  ['a long separator', { 'store/left': 'id::name\n1::A:na\n2::Bo\n' }],
  ['comments', { 'store/left': '# made, today\n# by hand\nid,name\n1,A:na\n2,Bo\n' }],
  ['columns in another order', { 'store/left/a': 'id,name\n1,A:na\n', 'store/left/b': 'name,id\nBo,2\n' }],
])('text with %s is staged, since no mapper could read it', async (_, files) => {
  const { here, there } = await joinStored(files);
  expect([here.stdout, there.stdout]).toEqual(Array(2).fill('id,name\n1,A:na\n2,Bo\n'));
});

test.each([
  ['comments', '# made, today\nid,name\n2,Bo\n', /part-z:2: this file has # comments/],
  ['zstd', Buffer.from('28b52ffd2005290000322c426f0a', 'hex'), /part-z is zstd or zip/],
])('%s in a file past the sample stop the job', async (_, last, reason) => {
  const first = Array.from({ length: 20 }, (_, n) => [`store/left/part-${n}`, `id,name\n${n + 10},a\n`]);
  const { here, there } = await joinStored({ ...Object.fromEntries(first), 'store/left/part-z': last });
  expect([here.stdout, there.status, there.stderr]).toEqual(['id,name\n2,Bo\n', 1, expect.stringMatching(reason)]);
});
