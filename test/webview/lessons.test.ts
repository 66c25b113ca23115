import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { stepsOf } from '../../src/join/chain';
import { inputsOf } from '../../src/join/description';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { formatSavedJoin, parseSavedJoin } from '../../src/join/saved/savedJoin';
import { allows, strategyOf } from '../../src/join/strategies/strategies';
import { LANGUAGES } from '../../src/messages';
import { noteFor } from '../../webview/timeline/noteFor';
import { copyOfLesson, lessonNames } from '../lessons';
import { openPanel, USERS_AND_LOGS } from './support';

async function notesShown({ panel, idle }) {
  await idle();
  const { steps, cast } = panel.story.value;
  return [...new Set(steps.flatMap((step) => noteFor(panel.shown.value.join, step, cast) ?? []))];
}
const textsShown = async (opened) => (await notesShown(opened)).map(({ text }) => text.en ?? text).join('\n');

describe.each(LANGUAGES)('in %s', (language) => {
  test.each(lessonNames)('every note of lesson %s is shown at some step', async (name) => {
    const lesson = await copyOfLesson(name, language);
    // Short codes such as p01 are the same in every language.
    for (const { path } of language === 'en' ? [] : inputsOf(lesson))
      expect(readFileSync(path, 'utf8')).not.toMatch(/[a-z]{2}/i);
    const opened = await openPanel({}, lesson);
    const shown = [];
    for (const step of stepsOf(lesson).keys()) {
      await opened.session.showStep(step);
      for (const type of JOIN_TYPES.filter((each) => allows(strategyOf(lesson), each))) {
        opened.panel.setType(type);
        shown.push(...(await notesShown(opened)));
        expect(opened.panel.shown.value.summary.whole).toBe(true);
      }
      opened.panel.setType(stepsOf(lesson)[step].type);
    }
    expect(lesson.notes.filter((note) => !shown.includes(note))).toEqual([]);
  });
});

test('a note stays with its key when the data is edited, and the most specific one wins', async () => {
  const notes = [
    { phase: 'reduce', text: 'any group' },
    { phase: 'emit', text: 'any row' },
    { phase: 'reduce', key: 'U3', type: 'left', text: 'kept' },
    { phase: 'split', key: null, text: 'no key' },
  ];
  const texts = { ...USERS_AND_LOGS };
  const { panel, session, idle } = await openPanel(texts, { notes, type: 'left', match: ['case'] });
  const noteAt = async (key, beat) => {
    panel.showGroup(key, beat);
    await idle();
    return noteFor(session.join.value, panel.player.step.value, panel.story.value.cast)?.text;
  };
  texts.left = texts.left.replace('u1,', 'a0,First,Here\nu1,');
  session.runner.inputsEdited();
  await idle();
  expect([
    await noteAt('a0', 'split'),
    await noteAt('a0', 'end'),
    await noteAt('u3', 'end'),
    await noteAt('', 'split'),
  ]).toEqual(['any group', 'any row', 'kept', 'no key']);
  panel.setType('inner');
  expect(await noteAt('u3', 'receive')).toBe('any group');
});

test.each([
  ['the sides are swapped', (session) => session.swap(), (session) => session.swap()],
  [
    'the key is another',
    (session) => session.edit({ on: [{ left: 'name', right: 'id' }] }),
    (session) => session.edit({ on: [{ left: 'id', right: 'id' }] }),
  ],
  [
    'a key is taken for missing',
    (session) => session.edit({ nulls: ['s1'] }),
    (session) => session.edit({ nulls: undefined }),
  ],
])('no note is shown while %s, even once the join is saved and opened again', async (_, change, undo) => {
  const opened = await openPanel({}, await copyOfLesson('7-semi-and-anti'));
  const original = await textsShown(opened);
  change(opened.session);
  expect(await notesShown(opened)).toEqual([]);

  const reopened = await openPanel({}, parseSavedJoin(formatSavedJoin(opened.changes.at(-1)), 'a.join.json'));
  expect(await notesShown(reopened)).toEqual([]);
  undo(reopened.session);
  expect(await textsShown(reopened)).toBe(original);
  expect(formatSavedJoin(reopened.changes.at(-1))).not.toContain('notesFor');
});

test('a note goes when an edit, the strategy or the reducers make it untrue, and the others stay', async () => {
  const lesson = await copyOfLesson('6-skew');
  const opened = await openPanel({}, lesson);
  expect(await textsShown(opened)).toMatch(/Eight of the clicks[^]*other reducers/);
  opened.session.edit({ strategy: 'salted' });
  expect(await textsShown(opened)).not.toContain('other reducers');
  opened.session.edit({ strategy: undefined, reducers: 1 });
  expect(await textsShown(opened)).not.toContain('other reducers');
  writeFileSync(lesson.left.path, readFileSync(lesson.left.path, 'utf8').replace('home', 'help'));
  opened.session.runner.inputsEdited();
  expect(await textsShown(opened)).toMatch(/^Mapping is easy/);
});

test('a key or a column may be written as a number', async () => {
  const written = {
    version: 1,
    left: { path: 'left.csv' },
    right: { path: 'right.csv' },
    on: [{ left: 1, right: 1 }],
    notes: [{ phase: 'emit', key: 3, text: 'three' }],
  };
  const join = parseSavedJoin(JSON.stringify(written), 'a.join.json');
  expect(await textsShown(await openPanel({ left: 'id,a\n2,x\n3,y\n', right: 'id,b\n3,z\n' }, join))).toBe('three');
});
