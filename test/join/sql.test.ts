import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import initSqlite from 'sql.js';
import { expect, test } from 'vitest';
import { engineService } from '../../src/server/service';
import { resultColumns } from '../../src/join/columns/columns';
import { newJoin } from '../../src/join/description';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { sqlFor } from '../../src/join/code/sql';

const sqlite = await initSqlite();

const TABLES = {
  left: {
    file: 'order "lines".csv',
    sql: '"order ""lines"""',
    columns: ['select', 'k 2', 'v'],
    declared: '"select", "k 2", v',
  },
  right: { file: 'x; drop.tsv', sql: '"x; drop"', columns: ['v', 'a"b', '键'], declared: 'v, "a""b", 键' },
};

const cell = fc.constantFrom('a', 'b', '7');
const rows = fc.array(fc.tuple(cell, cell, cell), { maxLength: 6 });
const KEY = [
  { left: 'select', right: 'a"b' },
  { left: 'k 2', right: '键' },
];
const SELECT = [
  { side: 'right', column: 'a"b' },
  { side: 'right', column: 'v' },
  { side: 'left', column: 'v' },
];

test('SQLite, given the SQL of the code pane, makes the same columns and rows as the engine', async () => {
  const settings = fc.record({
    type: fc.constantFrom(...JOIN_TYPES),
    on: fc.constantFrom(KEY, KEY.slice(0, 1)),
    select: fc.constantFrom(undefined, SELECT),
    indicator: fc.boolean(),
    keepKeys: fc.boolean(),
    nulls: fc.constantFrom(undefined, ['x\nDROP TABLE "x; drop";']),
  });
  const property = fc.asyncProperty(fc.record({ left: rows, right: rows }), settings, async (data, chosen) => {
    const database = new sqlite.Database();
    const texts = {};
    for (const [side, { file, sql, columns, declared }] of Object.entries(TABLES)) {
      texts[file] = stringify([columns, ...data[side]]);
      database.run(`CREATE TABLE ${sql} (${declared})`);
      for (const row of data[side]) database.run(`INSERT INTO ${sql} VALUES (?, ?, ?)`, row);
    }
    const join = { ...newJoin({ path: TABLES.left.file }, { path: TABLES.right.file }), ...chosen };
    const engine = engineService({ progress() {} });
    const summary = await engine.start(join, texts);
    const ours = await engine.rows(join, { offset: 0, limit: 100 });

    const statement = database.prepare(sqlFor(summary, join));
    const theirs = [];
    while (statement.step()) theirs.push(JSON.stringify(statement.get()));
    expect(statement.getColumnNames()).toEqual(resultColumns(summary, join).map(({ name }) => name));
    expect(theirs.sort()).toEqual(ours.items.map(({ cells }) => JSON.stringify(cells)).sort());
    database.close();
  });
  await fc.assert(property, { seed: 20240131, numRuns: 200 });
});
