// The kernel's rows against a library's CSV.
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BatchWriter, recordsEnd, rowsIn } from '../../src/kernel/batch';
import { bind } from '../../src/kernel/blocks';
import { Kernel } from '../../src/kernel/kernel';
import { packLayouts, writeRows } from '../../src/kernel/rows';
import { recordsIn } from '../../src/kernel/sorting';

const WIDTH = 3;
const cell = fc.oneof(
  fc.constantFrom(null, '', ' '),
  fc.string({
    unit: fc.constantFrom('a', 'é', ',', '\t', '"', '\n', '\r', 'x'.repeat(15), 'y'.repeat(130)),
    maxLength: 3,
  }),
);
const record = fc.array(cell, { minLength: WIDTH, maxLength: WIDTH });
const records = fc.array(record, { minLength: 1, maxLength: 4 });
const layout = fc.array(
  fc.record({ source: fc.constantFrom('left', 'right', 'constants'), index: fc.nat(WIDTH - 1) }),
  {
    minLength: 1,
    maxLength: 5,
  },
);

/** Every left record with every right one, by the kernel and by hand. */
function pairs(sides, constants, columns, spelling, limit = 1 << 20) {
  const written = Kernel.use((kernel) => {
    function fetch(side) {
      const writer = new BatchWriter();
      for (const cells of sides[side]) writer.addRecord(cells, WIDTH);
      return recordsIn(kernel, kernel.load(writer.take()), 0);
    }
    const blocks = bind(kernel, kernel.load(Uint32Array.of(0, 0, sides.left.length, 0, sides.right.length)), fetch);
    const layouts = packLayouts({ kinds: [columns], constants });
    return Buffer.from(writeRows(kernel, blocks, { layouts, spelling }, limit).bytes);
  });
  const rows = sides.left.flatMap((left) =>
    sides.right.map((right) => columns.map(({ source, index }) => ({ left, right, constants })[source][index])),
  );
  return { written, rows };
}

const holds = (check) =>
  fc.assert(fc.property(fc.record({ left: records, right: records }), record, layout, check), {
    seed: 7,
    numRuns: 1500,
  });

test('rows as a batch have their records’ cells', () =>
  holds((sides, constants, columns) => {
    const { written, rows } = pairs(sides, constants, columns, 'batch');
    expect(rowsIn(written)).toEqual(rows);
  }));

test.each([',', '\t'])('rows split by %j are quoted where needed, and a blank one at its end', (delimiter) =>
  holds((sides, constants, columns) => {
    const { written, rows } = pairs(sides, constants, columns, { delimiter, canQuote: true });
    const lines = rows.map((row) => {
      const line = stringify([row], { delimiter, quoted_match: /[\r\n]/, eof: false });
      const isBlank = /^[ \t]*$/.test(line.replaceAll(delimiter, ''));
      return `${isBlank ? line.replace(new RegExp(`[^${delimiter}]*$`), '"$&"') : line}\n`;
    });
    expect(String(written)).toBe(lines.join(''));
  }),
);

test.each([1, 5000, 50_000, 1 << 24])('many rows stop at the end of one, once they pass %i bytes', (limit) => {
  const [left, right] = [1, 2].map((seed) => fc.sample(record, { seed, numRuns: 60 }));
  const columns = [0, 1, 2].flatMap((index) => ['left', 'right'].map((source) => ({ source, index })));
  const { written, rows } = pairs({ left, right }, ['', '', ''], columns, 'batch', limit);
  const got = rowsIn(written);
  expect(got).toEqual(rows.slice(0, got.length));
  expect(written.length >= limit || got.length === rows.length).toBe(true);
  expect(recordsEnd(written, got.length - 1)).toBeLessThan(limit);
});
