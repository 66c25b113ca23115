// The kernel's keys against the rules as src/join spells them out.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partitionedKeys } from '../../src/engine/partition';
import { readerOf } from '../../src/join/keys/keying';
import { hashKey, keyFromParts, reducerFor } from '../../src/join/keys/keys';
import { recordsIn } from '../../src/kernel/sorting';
import { hashColumns } from '../../src/kernel/keys';
import { Kernel } from '../../src/kernel/kernel';
import { firstKeyOf } from '../../src/kernel/sorting';
import { BatchWriter } from '../../src/kernel/batch';
import { unpackTexts } from '../../src/kernel/texts';

/** That of the records with no key, after every reducer's. */
const NO_PARTITION = 0x3fff;

function check(rows, matching, reducers = 1) {
  const keying = rows[0].map((_, column) => ({ side: 'left', column, matching, dayOrder: 'dmy' }));
  const writer = new BatchWriter();
  for (const row of rows) writer.addRecord(row, row.length);
  const keys = Kernel.use((kernel) => {
    const records = recordsIn(kernel, kernel.load(writer.take()), 0);
    return unpackTexts(kernel.view(partitionedKeys(kernel, records, { keying, reducers })), 'latin1');
  });
  const readers = keying.map(readerOf);
  const expected = rows.map((row) => {
    const key = Buffer.from(keyFromParts(row.map((cell, part) => readers[part](cell))));
    return (
      firstKeyOf(key.length === 0 ? NO_PARTITION : reducerFor(hashKey(key, 0, key.length), reducers)) +
      key.toString('latin1')
    );
  });
  const wrong = rows.findIndex((_, n) => keys[n] !== expected[n]);
  expect([keys.length, rows[wrong], keys[wrong]]).toEqual([rows.length, undefined, expected[wrong]]);
}

const UNITS = [
  ...'aZ_ \t\0\x01\u00a0\u3000\u200b\u00ad\ufeff\u200d\u0301éÉßẞİıΣσςK客ᄀ각😀𐐀',
  ...['\\N', '\\n', 'none', 'NONE', 'x'.repeat(15), 'Q'.repeat(130), '2024-1-31', '3/2/24', ' 10:00'],
];
const text = fc.string({ unit: fc.constantFrom(...UNITS), maxLength: 4 });
const words = fc.string({ unit: fc.constantFrom(...'aeB15 _-.,/#＼Ｎ'), maxLength: 6 });
const number = fc.string({ unit: fc.constantFrom(...'000159.-+eE'), maxLength: 9 });
const matchings = fc.record({
  match: fc
    .subarray(['exact', 'case', 'number', 'loose', 'nulls'])
    .chain((rules) => fc.constantFrom(rules, rules, [...rules, 'date'], [...rules, 'time'])),
  nulls: fc.subarray(['none', ' É', '0.0', '']),
});

test('every key shape, match rule and reducer count', () => {
  const tables = fc.integer({ min: 1, max: 3 }).chain((parts) => {
    const row = fc.array(fc.option(fc.oneof(text, number, words), { freq: 20 }), {
      minLength: parts,
      maxLength: parts,
    });
    return fc.array(row, { minLength: 1, maxLength: 60, size: 'max' });
  });
  fc.assert(fc.property(tables, matchings, fc.constantFrom(1, 2, 7, 1000), check), { seed: 1, numRuns: 1500 });
});

test('cells of any columns have the same hash just when they are the same key', () => {
  const cell = fc.option(fc.oneof(text, number, words), { freq: 20 });
  const tables = fc.array(fc.tuple(cell, cell, cell), { maxLength: 60, size: 'max' });
  const agrees = fc.property(tables, matchings, (rows, matching) => {
    const columns = [2, 0].map((column) => ({ column, matching }));
    const writer = new BatchWriter();
    for (const row of rows) writer.addRecord(row, row.length);
    const hashes = Kernel.use((kernel) =>
      hashColumns(kernel, recordsIn(kernel, kernel.load(writer.take()), 0), columns),
    );
    const keys = columns.flatMap((part) => rows.map((row) => readerOf(part)(row[part.column])));
    const firstEqual = (values) => values.map((value) => values.indexOf(value));
    expect(firstEqual([0, ...hashes[0], ...hashes[1]])).toEqual(firstEqual(['', ...keys]));
  });
  fc.assert(agrees, { seed: 2, numRuns: 300 });
});

test('numbers at the ends of the exponent’s range', () => {
  const spellings = ['1', '-12.5', '.001', '100.'].flatMap((digits) =>
    ['99', '-99', '+099', '100', '0099'].map((power) => `${digits}e${power}`),
  );
  check(
    spellings.map((cell) => [cell]),
    { match: ['number'] },
  );
});

test.each([[[]], [['case']], [['exact', 'case']]])('every character, alone and after others, under %j', (match) => {
  const characters = Array.from({ length: 0x10000 }, (_, point) => String.fromCharCode(point)).filter((one) =>
    one.isWellFormed(),
  );
  check(
    characters.flatMap((one) => [[one], [`A${one}`], [`가${one}b`]]),
    { match },
  );
});
