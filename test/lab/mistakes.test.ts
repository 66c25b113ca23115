import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { openExercise } from '../../src/app/lab/openLab';
import { lessonFiles } from '../../src/app/lessonFiles';
import { readSavedJoin } from '../../src/app/savedJoinFile';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { passes } from '../../src/lab/attempt';
import { markRows } from '../../src/lab/marking/marks';
import { starterFor } from '../../src/lab/starter';
import { lab } from '../../src/messages/en/lab';
import { scratch } from '../tables/scratch';
import { answerTo, labExercise, labJoin, LABS, sandboxFor } from './answers';

const keepsSome = ({ type }) => type !== 'inner';

/** The mistake that is to be named, the parts of an answer that make it, and the labs in which it is a mistake. */
const WRONG_ANSWERS = [
  ['nothingMapped', { skips: 'true' }],
  ['wrongKey', { key: 'cells[0]' }],
  ['wrongKey', { key: 'cells[1]' }],
  ['wrongKey', { key: 'file' }],
  ['noTag', { value: '{ cells }' }],
  ['skipped', { top: 'let n = 0;', skips: 'n++ === 0' }],
  [
    'iterator',
    {
      collect:
        'for (const v of values) if (v.file === LEFT) left.push(v.cells); for (const v of values) right.push(v.cells);',
    },
  ],
  ['iterator', { collect: 'for (let n = 0; n < values.length; n++) left.push(values[n].cells);' }],
  [
    'order',
    {
      collect:
        'for (const v of values) if (v.file === LEFT) left.push(v.cells); else { right.push(v.cells); if (!left.length) left.push = () => {}; }',
    },
  ],
  ['noRows', { collect: '' }],
  ['noPairs', { pair: '' }, keepsSome],
  ['oneRow', { pair: 'emit(row(left[0], right[0]));' }],
  ['notPaired', { pair: 'for (const l of left) for (const r of [...right, absent(2)]) emit(row(l, r));' }],
  ['repeated', { pair: 'for (const l of [...left, ...left]) for (const r of right) emit(row(l, r));' }],
  ['unmatchedMissing', { keepsLeft: false }, keepsSome],
  ['unmatchedMissing', { keepsRight: false }, ({ type }) => type === 'full'],
  ['unmatchedKept', { keepsLeft: true }, ({ type }) => type === 'inner'],
  ['unmatchedKept', { keepsRight: true }, ({ type }) => type !== 'full'],
  ['padding', { absent: "'None'" }, keepsSome],
  [
    'emptyKeys',
    { isMatched: 'left.length > 0 && right.length > 0' },
    ({ groups }) => groups.some(({ keyless }) => keyless),
  ],
  ['swapped', { row: '[...rest(r), ...l]' }],
  ['swapped', { keepsLeft: false, keepsRight: true }, ({ type }) => type === 'left'],
  ['columns', { row: '[...l, ...r]' }],
  ['leftover', { top: 'const left = [], right = [];', lists: '' }],
];

describe.each(readdirSync(LABS))('%s', (name) => {
  test('passes a right answer, and names the mistake in each wrong one', async () => {
    const exercise = await labExercise(name);
    const sandbox = sandboxFor(exercise);
    expect(passes(await sandbox.mark(answerTo(exercise)))).toBe(true);
    for (const [kind, changes, applies = () => true] of WRONG_ANSWERS) {
      if (!applies(exercise)) continue;
      const { marks, remarks } = await sandbox.mark(answerTo(exercise, changes));
      expect
        .soft([remarks, marks.isRight, [...new Set(marks.mistakes.map(({ kind }) => kind))]], JSON.stringify(changes))
        .toEqual([[], false, [kind]]);
    }
  });

  test.each(['zh-CN', 'zh-TW'])('is the same join in %s, with Chinese data', async (language) => {
    const copy = scratch(Object.fromEntries(await lessonFiles(path.join(LABS, name), language)));
    const join = await readSavedJoin(copy(`${name}.join.json`));
    const [english, chinese] = [await labExercise(name), await openExercise(join)];
    const sizes = ({ groups }) => groups.map(({ key, left, right, rows }) => [key, left, right, rows.length]);
    expect(sizes(chinese)).toEqual(sizes(english));
    const { files, columns, groups } = chinese;
    expect(
      [files.left, files.right, ...columns.map((column) => column.name), ...groups.flatMap(({ rows }) => rows)].join(),
    ).not.toMatch(/(?<!\.)\b[a-z]{2}/i);
    expect(join.title[language] + join.task[language]).toMatch(/^\p{Script=Han}.*。$/u);
  });

  test('shows a header that was joined as data', async () => {
    const exercise = await labExercise(name);
    const join = await labJoin(name);
    const on = [{ left: `${exercise.keyColumns.left[0] + 1}`, right: `${exercise.keyColumns.right[0] + 1}` }];
    const inputs = { left: { ...join.left, header: false }, right: { ...join.right, header: false } };
    const { groups } = await openExercise({ ...join, ...inputs, on });
    expect(
      markRows(
        exercise,
        groups.flatMap(({ rows }) => rows),
      ).mistakes,
    ).toEqual([{ kind: 'header' }]);
  });
});

test('every mistake that has a name is tried', () => {
  const named = Object.keys(lab).flatMap((id) => /^mistake\.(.*)/.exec(id)?.[1] ?? []);
  expect(new Set(named)).toEqual(new Set([...WRONG_ANSWERS.map(([kind]) => kind), 'header', 'keptMatched']));
});

test('each join type passes its own answer, and no other type’s', async () => {
  const join = await labJoin('lab-5-empty-keys');
  for (const type of JOIN_TYPES) {
    const exercise = await openExercise({ ...join, type });
    const sandbox = sandboxFor(exercise);
    for (const answered of JOIN_TYPES) {
      const attempt = await sandbox.mark(answerTo({ ...exercise, type: answered }));
      expect(passes(attempt), `${answered} for ${type}`).toBe(answered === type);
      if (type === 'anti' && answered === 'semi')
        expect(attempt.marks.mistakes).toContainEqual({ kind: 'keptMatched' });
    }
  }
});

test('any key and any tag will do that work', async () => {
  const exercise = await labExercise('lab-1-inner');
  const answer = answerTo(exercise, {
    key: "'#' + cells[file === LEFT ? 1 : 0]",
    value: "(file === LEFT ? 'L' : 'R') + cells.join()",
    collect: "for (const v of values) (v[0] === 'L' ? left : right).push(v.slice(1).split(','));",
  });
  const attempt = await sandboxFor(exercise).mark(answer);
  expect([passes(attempt), attempt.trace.isTagged]).toEqual([true, true]);
});

test('a log and an exception are at their record and their line, and other groups are still marked', async () => {
  const exercise = await labExercise('lab-1-inner');
  const { remarks, marks } = await sandboxFor(exercise).mark(
    answerTo(exercise, {
      skips: "cells[0] === '102' && console.log('seen', { cells })",
      isMatched: 'right[0].length && left.length',
    }),
  );
  expect(remarks).toMatchObject([
    { kind: 'log', line: 3, text: { args: { text: 'seen {"cells":["102","p1"]}' } }, at: { record: { line: 3 } } },
    { kind: 'error', line: 11, text: { args: { text: expect.stringMatching(/^TypeError/) } }, at: { key: 'p9' } },
  ]);
  expect(marks.groups.filter(({ isRight }) => !isRight).map(({ key }) => key)).toEqual(['p9']);
});

test('the starter runs, whatever the files and columns are called', async () => {
  const join = await labJoin('lab-1-inner');
  const exercise = await openExercise(join);
  const name = '*/ oops\n oops\u2028 oops';
  const named = {
    ...exercise,
    files: { left: name, right: 'b' },
    columns: exercise.columns.map((each) => ({ ...each, name })),
  };
  const { remarks, marks } = await sandboxFor(named).mark(starterFor(named, { ...join, task: name }, 'en'));
  expect([remarks, marks.mistakes]).toEqual([[], [{ kind: 'nothingMapped' }]]);
});
