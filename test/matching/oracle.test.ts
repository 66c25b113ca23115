// SQLite decides what NULLs that match and accepted pairs should give.
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import initSqlite from 'sql.js';
import { expect, test } from 'vitest';
import { runStrategy } from '../../src/app/runStrategy';
import { checkedOutput } from '../../src/engine/results/output';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { sqlFor } from '../../src/join/code/sql';
import { allows, STRATEGIES } from '../../src/join/strategies/strategies';
import { csvOf, describeJoin, on, openTexts, openWorkspace } from '../engine/joining';

const sqlite = await initSqlite();
const COLUMNS = ['k', 'j', 'present'];
const cell = fc.constantFrom(null, null, 'a', 'b', "c'", 'd');
const table = fc.array(fc.tuple(cell, cell), { maxLength: 7 }).map((rows) => rows.map((row, n) => [...row, `r${n}`]));
const PAIRS = [
  { left: 'a', right: 'b' },
  { left: "c'", right: 'b' },
  { left: 'a', right: 'd', rejected: true },
  { left: 'd', right: 'a', part: 2 },
];
const cases = fc.record({
  left: table,
  right: table,
  parts: fc.constantFrom(1, 2),
  type: fc.constantFrom(...JOIN_TYPES),
  strategy: fc.constantFrom(...STRATEGIES),
  match: fc.subarray(['nulls', 'loose']),
  pairs: fc.subarray(PAIRS),
  reducers: fc.integer({ min: 1, max: 3 }),
});

/** Written without the project's own SQL. */
function innerCount({ match, pairs, on: key }): string {
  const conditions = key.map(({ left: column }, part) => {
    const linked = pairs.filter((pair) => !pair.rejected && (pair.part ?? 1) === part + 1);
    const same = linked.flatMap(({ left, right }) => [left, right]).map((text) => `'${text.replace("'", "''")}'`);
    return `(l.${column} ${match.includes('nulls') ? 'IS' : '='} r.${column} OR l.${column} IN (${same}) AND r.${column} IN (${same}))`;
  });
  return `SELECT COUNT(*) FROM "left" l, "right" r WHERE ${conditions.join(' AND ')}`;
}

test('every strategy and type gives the rows that SQLite makes of the SQL tab', async () => {
  const workspace = await openWorkspace();
  const property = fc.asyncProperty(cases, async ({ left, right, parts, pairs, ...settings }) => {
    fc.pre(allows(settings.strategy, settings.type));
    const join = describeJoin({
      ...settings,
      left: { path: 'left.csv', header: true },
      right: { path: 'right.csv', header: true },
      on: on(...COLUMNS.slice(0, parts)),
      pairs: pairs.filter(({ part = 1 }) => part <= parts),
      indicator: true,
    });
    const sources = await openTexts(stringify([COLUMNS, ...left]), stringify([COLUMNS, ...right]), join);
    const run = await runStrategy(workspace, sources, join);
    const ours = parse(await csvOf(run, await checkedOutput(run, join, {}))).slice(1);

    const database = new sqlite.Database();
    for (const [name, rows] of Object.entries({ left, right })) {
      database.run(`CREATE TABLE "${name}" (${COLUMNS})`);
      for (const row of rows) database.run(`INSERT INTO "${name}" VALUES (?, ?, ?)`, row);
    }
    const theirs = database.exec(sqlFor(run, join))[0]?.values ?? [];
    const [[inner]] = database.exec(innerCount(join))[0].values;
    database.close();
    expect(ours.map(String).sort()).toEqual(theirs.map(String).sort());
    if (join.type === 'inner') expect(ours.length).toBe(inner);
  });
  await fc.assert(property, { seed: 18, numRuns: 200 });
});
