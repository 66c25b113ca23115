import fc from 'fast-check';
import initSqlJs from 'sql.js';
import { expect, test } from 'vitest';
import { resultOutput } from '../../src/engine/results/output';
import { pagedRun } from '../../src/engine/results/paging/pagedRun';
import type { Join } from '../../src/join/description';
import { sqlFor } from '../../src/join/code/sql';
import { CRAMPED, csvOf, describeJoin, joinTexts, lines, runTexts } from '../engine/joining';

const SQL = await initSqlJs();

const DIFF: Partial<Join> = { type: 'full', diff: {} };
const HEADED = { left: { path: 'left.csv', header: true }, right: { path: 'right.csv', header: true } };
const ALL = { offset: 0, limit: 1e6 };
const body = (text: string): string[] => text.split('\n').slice(1, -1);

/** More than a byte of marks. */
const CELLS = [...'abcdefghi'];
type Row = Record<string, string | null>;

const cell = fc.constantFrom(null, '', 'x', 'X', 'x ', 'é'.repeat(70));
const row = fc.record(Object.fromEntries(CELLS.map((name) => [name, cell])));
const fate = fc.constantFrom('kept', 'kept', 'edited', 'edited', 'removed', 'added', 'keyless');
const history = fc.array(fc.tuple(fate, row, fc.constantFrom(...CELLS), cell), { maxLength: 60, size: 'max' });

function versionsOf(events): Record<'left' | 'right', Row[]> {
  const versions = { left: [], right: [] };
  events.forEach(([what, cells, column, value], n) => {
    const old = { id: what === 'keyless' ? null : `k${(n * 37) % 101}`, ...cells };
    if (what !== 'added') versions.left.push(old);
    if (what !== 'removed') versions.right.unshift(what === 'edited' ? { ...old, [column]: value } : old);
  });
  return versions;
}

const csv = (rows: Row[], columns: string[]): string =>
  lines(columns.join(), rows.length, (n) => columns.map((name) => rows[n]![name] ?? '').join());

function database(versions: Record<string, Row[]>) {
  const db = new SQL.Database();
  const columns = ['id', ...CELLS];
  for (const [name, rows] of Object.entries(versions)) {
    db.run(`CREATE TABLE "${name}" (${columns.join()})`);
    for (const each of rows) {
      const values = columns.map((column) => each[column] || null);
      db.run(`INSERT INTO "${name}" VALUES (${columns.map(() => '?').join()})`, values);
    }
  }
  return { ask: (sql: string) => db.exec(sql)[0]?.values.map((one) => one.join()) ?? [], close: () => db.close() };
}

const PAIRS = '"left" l JOIN "right" r USING (id)';
const differs = (columns: string[]): string => columns.map((name) => `l.${name} IS NOT r.${name}`).join(' OR ');
const query = (compared: string[]): string => `SELECT change, id, ${CELLS.join()} FROM (
  SELECT 1 AS turn, 'removed' AS change, l.*, l.rowid AS n FROM "left" l LEFT JOIN "right" r USING (id) WHERE r.id IS NULL
  UNION ALL SELECT 2, 'added', r.*, r.rowid FROM "right" r LEFT JOIN "left" l USING (id) WHERE l.id IS NULL
  UNION ALL SELECT 1, 'before', l.*, 0 FROM ${PAIRS} WHERE ${differs(compared)}
  UNION ALL SELECT 2, 'after', r.id, ${CELLS.map((name) => `r.${name}`).join()}, 0 FROM ${PAIRS} WHERE ${differs(compared)}
) ORDER BY id IS NULL, id, turn, n`;

test('a diff has SQLite’s rows and counts, written or paged, however it is cut up', async () => {
  const cases = fc.tuple(history, fc.subarray(CELLS, { maxLength: 2 }), fc.constantFrom({}, CRAMPED));
  const check = async ([events, ignore, plan]) => {
    const versions = versionsOf(events);
    const settings = { ...DIFF, ...HEADED, diff: { ignore } };
    const texts = [csv(versions.left, ['id', ...CELLS]), csv(versions.right, [...CELLS.toReversed(), 'id'])] as const;
    const run = await runTexts(...texts, settings, plan);
    const join = describeJoin(settings);
    const db = database(versions);
    const compared = CELLS.filter((name) => !ignore.includes(name));
    const expected = db.ask(query(compared));
    expect(body(await csvOf(run, resultOutput(run, join)))).toEqual(expected);
    expect(db.ask(sqlFor(run, join)).sort()).toEqual(expected.toSorted());

    const count = (where: string): number => Number(db.ask(`SELECT count(*) FROM ${PAIRS} WHERE ${where}`)[0]);
    const starting = (word: string): number => expected.filter((line) => line.startsWith(word)).length;
    expect(run.changes).toEqual({
      added: starting('added'),
      removed: starting('removed'),
      changed: starting('before'),
      unchanged: count(`NOT (${differs(compared)})`),
      perColumn: [0, ...CELLS.map((name) => (ignore.includes(name) ? 0 : count(differs([name]))))],
    });

    const paged = async (view) =>
      (await pagedRun(run).rows({ ...join, ...view }, ALL)).items.map(({ cells }) => cells.join());
    const last = compared.at(-1)!;
    const inLast = db.ask(query([last])).filter((line) => /^(before|after)/.test(line));
    const changedIn = 1 + CELLS.indexOf(last);
    expect(await paged({})).toEqual(expected);
    expect(await paged({ changedIn })).toEqual(inLast);
    expect(await paged({ changedIn, text: 'k' })).toEqual(inLast);
    db.close();
  };
  await fc.assert(fc.asyncProperty(cases, check), { seed: 18, numRuns: 40, examples: [[[[], [], {}]]] });
});

test('threads, and more differences than a task lists at once, change nothing', async () => {
  const version = (mark: string) => lines('id,a,b', 3000, (n) => `${n},${n % 3 ? mark : ''},${n % 2 ? mark : n}`);
  const whole = await joinTexts(version('p'), version('q'), DIFF);
  expect(body(whole)).toHaveLength(2 * 2500);
  expect(await joinTexts(version('p'), version('q'), DIFF, { threads: 2, splitBytes: 4096 })).toBe(whole);
});

test.each([
  [[], '1 2 3 4 5'],
  [['nulls'], '1 2 3 4 5'],
  [['case'], '3 4 5'],
  [['number'], '1 4 5'],
  [['loose'], '3 5'],
  [['date'], '1 3 4'],
])('cells compare under the rules %j', async (match, changed) => {
  const old = 'id,v\n1,Ana\n2,bo\n3,1.50\n4,São Paulo\n5,31/01/2024\n6,\\N\n';
  const current = 'id,v\n1,ANA\n2,bo \n3,1.5\n4,sao-paulo\n5,2024-01-31\n6,\n';
  const rows = body(await joinTexts(old, current, { ...DIFF, ...HEADED, match }));
  expect(rows.flatMap((line) => /^before,(\d)/.exec(line)?.[1] ?? []).join(' ')).toBe(changed);
});

test('the same text is another day where the versions order day and month differently', async () => {
  const settings = { ...DIFF, ...HEADED, match: ['date:dmy,mdy'] };
  const rows = await joinTexts('id,d\n1,01/02/2024\n2,01/02/2024\n', 'id,d\n1,01/02/2024\n2,02/01/2024\n', settings);
  expect(body(rows)).toEqual(['before,1,01/02/2024', 'after,1,01/02/2024']);
});

test('rows with an empty key pair up only on request', async () => {
  const text = 'id,v\n1,a\n,total\n';
  const { findings } = await runTexts(text, text, { ...DIFF, ...HEADED });
  expect(findings).toContainEqual(
    expect.objectContaining({ kind: 'keyless', remedy: { option: 'match', value: ['nulls'] } }),
  );
  expect(body(await joinTexts(text, text, { ...DIFF, ...HEADED, match: ['nulls'] }))).toEqual([]);
});

test('pairing empty keys is not advised where it would make the key repeat', async () => {
  const { findings } = await runTexts('id,v\n,a\n,b\n', 'id,v\n1,a\n', { ...DIFF, ...HEADED });
  expect(findings.filter(({ kind }) => kind === 'keyless').map(({ remedy }) => remedy)).toEqual([undefined]);
});
