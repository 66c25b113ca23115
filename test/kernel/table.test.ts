// The kernel's hash table against a Map.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BatchWriter } from '../../src/kernel/batch';
import { bytesOf, Kernel } from '../../src/kernel/kernel';
import { keysOf } from '../../src/kernel/keys';
import { recordsIn } from '../../src/kernel/sorting';
import { GroupCounter, HashTable, STRAY, TableBuilder } from '../../src/kernel/table';

const KEYING = [{ column: 0, matching: {} }];

function load(kernel: Kernel, texts: string[]) {
  const writer = new BatchWriter();
  for (const text of texts) writer.addRecord([text], 1);
  const batch = writer.take();
  const records = recordsIn(kernel, kernel.load(batch), texts.length);
  return { records, keys: keysOf(kernel, records, KEYING), bytes: batch.length };
}

/** Its entries are made in another kernel, a thousand at a time. */
function tableOf(texts: string[]) {
  const builder = new TableBuilder();
  for (let at = 0; at < texts.length; at += 1000) {
    Kernel.use((kernel) => {
      const some = texts.slice(at, at + 1000);
      const { records, keys, bytes } = load(kernel, some);
      builder.add(kernel.view(kernel.exports.tableEntries(records, keys, bytes)), some.length);
    });
  }
  return builder.build();
}

function rowsByKey(texts: string[]) {
  const rows = new Map<string, number[]>();
  texts.forEach((text, row) => rows.get(text)?.push(row) ?? rows.set(text, [row]));
  return rows;
}

/** One in fifty is no key, and a few are longer than one byte can count. */
const keyBelow = (most: number) =>
  fc
    .noBias(fc.tuple(fc.nat(most), fc.nat(49)))
    .map(([n, chance]) => (chance === 0 ? '' : `${n % 7 === 0 ? 'long '.repeat(30) : ''}${n}`));

// The largest has buckets that run over, and keys that share a bucket and a tag.
test.each([
  [1, 1],
  [9, 5],
  [3000, 40],
  [3000, 2000],
  [60_000, 1_000_000],
])('%i held records with keys up to %i are found, listed and counted', (size, most) => {
  const held = fc.sample(keyBelow(most), { seed: 1, numRuns: size });
  const streamed = [...fc.sample(keyBelow(most), { seed: 2, numRuns: size }), ...held];
  const rows = rowsByKey(held);
  const partners = (key: string) => (key === '' ? [] : (rows.get(key) ?? []));

  const table = HashTable.fromShared(tableOf(held).share());
  const { kernel } = table;
  const { counts, keylessGroup, mostPartners } = table.groups;
  expect([...counts]).toEqual(held.map((key, row) => (rows.get(key)![0] === row ? rows.get(key)!.length : 0)));
  expect(keylessGroup).toBe(held.indexOf(''));
  expect(mostPartners).toBe(held.reduce((longest, key) => Math.max(longest, partners(key).length), 0));
  const listed = [...rows.values()].map(([first]) => [
    table.key(first),
    table.firstRecords(first, size).map(({ row }) => row),
  ]);
  expect(listed).toEqual([...rows]);

  const { records, keys } = load(kernel, streamed);
  const { groups, pairs } = table.join(records, keys);
  const found = kernel.signed(groups).slice();
  expect([...found]).toEqual(streamed.map((key) => partners(key)[0] ?? (key === '' ? STRAY.keyless : STRAY.alone)));
  expect(pairs).toBe(streamed.reduce((sum, key) => sum + partners(key).length, 0));

  const counter = new GroupCounter(size);
  for (let at = 0; at < found.length; at += 700) counter.add(bytesOf(found.subarray(at, at + 700)));
  const asked = rowsByKey(streamed);
  expect([...counter.counts]).toEqual(held.map((key, row) => (partners(key)[0] === row ? asked.get(key)!.length : 0)));
});
