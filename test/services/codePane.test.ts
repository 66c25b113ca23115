// Students copy the code pane's Java, so it is compiled and run as it stands, and held to the engine's rows.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { expect, onTestFinished, test } from 'vitest';
import { LESSONS } from '../../scripts/paths';
import { runJob } from '../../src/app/runJob';
import { pagedRun } from '../../src/engine/results/paging/pagedRun';
import { stepsOf } from '../../src/join/chain';
import { resultColumns } from '../../src/join/columns/columns';
import { textbookJava } from '../../src/join/code/java';
import { textOf } from '../../src/join/code/lines';
import { compares } from '../../src/join/keys/comparisons';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { parseSavedJoin, withPaths } from '../../src/join/saved/savedJoin';
import { allows, strategyOf } from '../../src/join/strategies/strategies';
import { LANGUAGES } from '../../src/messages';
import { useLanguage } from '../../src/messages/languages';
import { openTables } from '../../src/tables/openTables';
import { describeJoin, on, openWorkspace } from '../engine/joining';
import { lines } from '../lines';
import { scratch } from '../tables/scratch';
import { start, useLocalRunner } from './support';

const runner = useLocalRunner();

const PATTERNS = [
  {},
  { secondarySort: true },
  { strategy: 'map-side' },
  { strategy: 'bloom', bloomBits: 8 },
  { strategy: 'salted' },
];

/** The pane's program for each type that the join's strategy allows, and the rows that it should write. */
async function programsFor(asked, types = JOIN_TYPES) {
  const run = pagedRun(await runJob(await openWorkspace(), await openTables(asked, {}), asked));
  const summary = await run.summary();
  const { left, right } = summary.tables;
  const programs = [];
  for (const type of types.filter((each) => allows(strategyOf(asked), each))) {
    const join = { ...asked, type };
    const { items } = await run.rows(join, { offset: 0, limit: 1000 });
    const rows = items.map(({ cells }) => cells.map((cell) => cell ?? '\\N'));
    const delimiter = left.form.delimiter === right.form.delimiter ? left.form.delimiter : '\t';
    programs.push({ join, summary, rows, delimiter });
  }
  return programs;
}

/** Compiles them all at once, in each language by turns, and runs them in one JVM. Gives each one's part files. */
async function holdToEngine(programs) {
  onTestFinished(() => useLanguage('en'));
  const sources = programs.map((program, n) => {
    useLanguage(LANGUAGES[n % LANGUAGES.length]);
    return [`p${n}/Join.java`, `package p${n};\n${textOf(textbookJava(program))}`];
  });
  const at = scratch(Object.fromEntries(sources));
  const calls = programs.map(({ join }, n) => [`p${n}.Join`, join.left.path, join.right.path, `out${n}`].join('\t'));
  writeFileSync(at('calls'), calls.join('\n'));

  const succeed = async (program, args, env) => {
    const { status, stdout, stderr } = await start(program, args, { cwd: at(), env }).ended;
    expect(status, stderr.slice(-4000)).toBe(0);
    return stdout.trim();
  };
  const hadoop = path.join(runner.home, 'bin', 'hadoop');
  const files = [path.join(import.meta.dirname, 'RunPrograms.java'), ...sources.map(([file]) => file)];
  const CLASSPATH = await succeed(hadoop, ['classpath']);
  await succeed('javac', ['--release', '8', '-encoding', 'UTF-8', '-d', 'classes', ...files], { CLASSPATH });
  await succeed(hadoop, ['harness.RunPrograms', 'calls'], { HADOOP_CLASSPATH: at('classes') });

  return programs.map(({ join, rows, delimiter }, n) => {
    const names = readdirSync(at(`out${n}`)).filter((name) => name.startsWith('part-'));
    const parts = names.map((name) => parse(readFileSync(at(`out${n}/${name}`)), { delimiter }));
    expect(parts.flat().sort(), JSON.stringify(join)).toEqual(rows.sort());
    expect(existsSync(at(`out${n}.filter`))).toBe(false);
    return Object.fromEntries(names.map((name, part) => [name, parts[part].length]));
  });
}

/** What the program of a chain's next step asks its reader to do. */
function savedAsCsv({ join, summary, rows }) {
  const header = resultColumns(summary, join).map(({ name }) => name);
  return { path: scratch({ 'so-far.csv': stringify([header, ...rows]) })('so-far.csv'), header: true };
}

test('every lesson, under every type', async () => {
  const saved = readdirSync(LESSONS, { recursive: true }).filter((file) => file.endsWith('.join.json'));
  const programs = [];
  for (const file of saved.map((name) => path.join(LESSONS, name))) {
    const join = parseSavedJoin(readFileSync(file, 'utf8'), file);
    // The pane has no Java for a range or as-of join, or for a diff.
    if (compares(join) || join.diff) continue;
    let soFar;
    for (const step of stepsOf(withPaths(join, (name) => path.resolve(file, '..', name)))) {
      const own = await programsFor(soFar ? { ...step, left: soFar } : step);
      programs.push(...own);
      soFar = savedAsCsv(own.find(({ join: { type } }) => type === step.type));
    }
  }
  expect(programs.length).toBeGreaterThanOrEqual(42);
  await holdToEngine(programs);
});

test('every pattern and type, with NULLs, hot keys on either side, quotes and two separators', async () => {
  const at = scratch({
    'left.csv': `k,n,note\n${lines(9, (n) => `hot,1,l${n}`)}${lines(5, (n) => `lone,1,l${n}`)}"a,#1",1,"x, ""y"""
 7 ,1,padded\n\\N,1,null\n,1,empty\nhot,,half\n\nwarm,1,a\nwarm,1,b\n`,
    'right.txt': `\ufeff1|7|seven\n1|hot|r1\n1|hot|r2\n${lines(6, (n) => `1|warm|r${n}`)}1|a,#1|comma\n1|\\N|null\n1||empty\n2|z|only\n`,
  });
  const join = describeJoin({
    left: { path: at('left.csv'), header: true },
    right: { path: at('right.txt'), header: false },
    on: [
      { left: 'k', right: '2' },
      { left: 'n', right: '1' },
    ],
    reducers: 3,
  });
  const programs = [];
  for (const pattern of PATTERNS) programs.push(...(await programsFor({ ...join, ...pattern })));
  await holdToEngine(programs);
});

test('every pattern on a self-join, with the options that shape a key and a row', async () => {
  const at = scratch({ 'staff.csv': 'id,boss,\\u000a\nA,\\N,x\nb,a,y\nc,A,z\nd,"无",w\n无,e,v\n\\N,b,u\n' });
  const input = { path: at('staff.csv'), header: true };
  const join = describeJoin({
    left: input,
    right: input,
    on: [{ left: 'boss', right: 'id' }],
    match: ['case'],
    nulls: ['无', '"\\u000a'],
    indicator: true,
    keepKeys: true,
  });
  const programs = await programsFor({ ...join, on: on('\\u000a') }, ['inner']);
  programs.push(...(await programsFor({ ...join, match: ['nulls'] }, ['full'])));
  for (const pattern of PATTERNS) programs.push(...(await programsFor({ ...join, ...pattern }, ['left', 'right'])));
  await holdToEngine(programs);
});

test('each pattern’s rows come out where it says', async () => {
  const at = scratch({ 'a.csv': `id,a\n${lines(12, (n) => `hot,${n}`)}x,1\ny,2\n`, 'b.csv': 'id,b\nhot,1\n' });
  const join = describeJoin({ left: { path: at('a.csv') }, right: { path: at('b.csv') }, reducers: 3 });
  const [mapSide, bloom, salted] = await holdToEngine([
    ...(await programsFor({ ...join, strategy: 'map-side' }, ['left'])),
    ...(await programsFor({ ...join, strategy: 'bloom', bloomBits: 1024 }, ['anti'])),
    ...(await programsFor({ ...join, strategy: 'salted' }, ['inner'])),
  ]);
  expect(mapSide).toEqual({ 'part-m-00000': 14 });
  expect(bloom).toMatchObject({ 'part-m-00000': 2 });
  expect(Object.values(salted)).toEqual([4, 4, 4]);
});
