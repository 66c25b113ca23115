import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import initSqlite from 'sql.js';
import { expect, test } from 'vitest';
import { chained } from '../../src/join/chain';
import { resultColumns } from '../../src/join/columns/columns';
import { newJoin } from '../../src/join/description';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { sqlFor } from '../../src/join/code/sql';
import { stepCounts } from '../../src/join/run/stepCounts';
import { engineService } from '../../src/server/service';

const sqlite = await initSqlite();
const ALL = { offset: 0, limit: 10_000 };

// Every table has the same names, and one is called what the SQL would call a step.
const COLUMNS = ['k', 'j', 'id'];
const NAMES = ['a', 'b "x"', 'step1'];
const cell = fc.constantFrom('x', 'y', 'z');
const tables = fc.tuple(
  ...NAMES.map((name) =>
    fc.array(fc.tuple(cell, cell), { maxLength: 4 }).map((rows) => rows.map((row, n) => [...row, `${name}:${n}`])),
  ),
);
const addition = fc.record({
  table: fc.constantFrom(...NAMES),
  type: fc.constantFrom(...JOIN_TYPES),
  leftColumn: fc.nat(),
  right: fc.constantFrom('k', 'j'),
});
const chains = fc.record({
  data: tables,
  additions: fc.array(addition, { minLength: 2, maxLength: 4 }),
  keepKeys: fc.boolean(),
  indicator: fc.boolean(),
  order: fc.constantFrom('key', 'left'),
  reducers: fc.integer({ min: 1, max: 3 }),
});

const input = (name) => ({ path: `${name}.csv`, header: true });

/** Builds the chain step by step, since a step's key is one of the columns that the steps before it leave. */
async function run({ data, additions, ...options }) {
  const texts = Object.fromEntries(NAMES.map((name, n) => [`${name}.csv`, stringify([COLUMNS, ...data[n]])]));
  const engine = engineService({ progress() {} });
  const steps = [];
  let [columns, join, summary] = [COLUMNS];
  for (const { table, type, leftColumn, right } of additions) {
    const keys = columns.filter((name) => !name.startsWith('id'));
    steps.push({ right: input(table), type, on: [{ left: keys[leftColumn % keys.length], right }] });
    join = chained({ ...newJoin(input('a'), input('a')), ...options, ...steps[0], then: steps.slice(1) });
    summary = await engine.start(join, texts, {}, true);
    columns = resultColumns(summary, { ...join, indicator: false }).map(({ name }) => name);
  }
  return { engine, join, summary, rows: (await engine.rows(join, ALL)).items };
}

test('SQLite, given a chain’s SQL, makes the same columns and rows as the engine', async () => {
  const property = fc.asyncProperty(chains, async (chain) => {
    const { engine, join, summary, rows } = await run(chain);
    const database = new sqlite.Database();
    for (const [n, name] of NAMES.entries()) {
      const table = `"${name.replaceAll('"', '""')}"`;
      database.run(`CREATE TABLE ${table} (${COLUMNS})`);
      for (const row of chain.data[n]) database.run(`INSERT INTO ${table} VALUES (?, ?, ?)`, row);
    }
    const statement = database.prepare(sqlFor(summary, join));
    const theirs = [];
    while (statement.step()) theirs.push(JSON.stringify(statement.get()));
    expect(statement.getColumnNames()).toEqual(resultColumns(summary, join).map(({ name }) => name));
    expect(rows.map(({ cells }) => JSON.stringify(cells)).sort()).toEqual(theirs.sort());

    const { before, lost, repeated, added } = stepCounts(summary, join.type);
    expect(before - lost + repeated + added).toBe(theirs.length);
    database.close();
    await engine.close();
  });
  await fc.assert(property, { seed: 20240229, numRuns: 50 });
});

test('a row leads back to its line in every input that gave to it', async () => {
  const property = fc.asyncProperty(chains, async (chain) => {
    const { engine, rows } = await run(chain);
    for (const { cells, sources } of rows.filter((row) => row.sources.left).slice(0, 3)) {
      const behind = await engine.recordsBehind(sources.left.row);
      const ids = cells.filter((text) => text?.includes(':'));
      const traced = behind.map(({ name, line }) => `${name.slice(0, -'.csv'.length)}:${line - 2}`);
      expect(traced).toEqual(sources.right ? ids.slice(0, -1) : ids);
    }
    await engine.close();
  });
  await fc.assert(property, { seed: 20240301, numRuns: 20 });
});
