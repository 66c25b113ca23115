import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveKey, resultColumns } from '../../src/join/columns/columns';
import { newJoin } from '../../src/join/description';
import { Draft } from '../../webview/state/draft';
import { openPanel, USERS_AND_LOGS } from './support';

const tablesOf = (left, right) => ({
  left: { name: 'l', columns: left.split(' ') },
  right: { name: 'r', columns: right.split(' ') },
});
const TABLES = tablesOf('id mail name', 'time id mail');
const key = (left, right = left) => [{ left, right }];
const choices = (text) =>
  text.split(' ').map((each) => ({ side: each[0] === 'L' ? 'left' : 'right', column: each.slice(2) }));
const SHEET = { side: 'left', option: 'sheet', value: 'May' };

function draftOf(settings, guess) {
  const draft = new Draft(() => TABLES);
  draft.reset({ ...newJoin({ path: 'l' }, { path: 'r' }), type: 'full', ...settings });
  draft.fit({ tables: TABLES, guess });
  return draft;
}

test('a guess brings its rules, which go with it and leave the user’s own', () => {
  const draft = draftOf({ match: ['case'] }, { on: key('id'), match: ['number'] });
  expect([draft.join.value.match, draft.isGuessed.value]).toEqual([['case', 'number'], true]);
  expect(draft.stated).toMatchObject({ on: [], match: ['case'] });
  draft.edit({ on: [...key('id'), ...key('mail')] });
  expect([draft.stated.match, draft.isGuessed.value]).toEqual([['case', 'number'], false]);
  draft.edit({ on: key('mail') });
  expect(draft.stated.match).toEqual(['case']);
});

test.each([
  ['another sheet', (draft) => draft.apply(SHEET)],
  ['another input', (draft) => draft.replace('left', { path: 'other' })],
  ['another sheet after a swap', (draft) => [draft.swap(), draft.swap(), draft.apply(SHEET)]],
])('%s gets a fresh guess, but keeps a key that the user chose', (_, change) => {
  const [guessed, chosen] = [draftOf({}, { on: key('id'), match: ['number'] }), draftOf({ on: key('id') })];
  for (const draft of [guessed, chosen]) {
    change(draft);
    draft.fit({ tables: TABLES, guess: { on: key('mail') } });
  }
  expect(guessed.join.value).toMatchObject({ on: key('mail'), match: undefined });
  expect(chosen.join.value.on).toEqual(key('id'));
});

test('a key and columns that another sheet lacks are let go', () => {
  const draft = draftOf({ on: key('id'), select: choices('L.name') });
  draft.apply(SHEET);
  draft.fit({ tables: tablesOf('a b', 'time id mail') });
  expect(draft.join.value).toMatchObject({ on: [], select: undefined });
});

test.each([
  ['L.name L.id R.time', { keepKeys: true }, 'L.name L.id R.time R.id'],
  ['R.id L.name', { keepKeys: true }, 'L.id R.id L.name'],
  ['L.name R.time', { keepKeys: true }, 'L.name R.time'],
  ['L.name L.id L.mail R.time R.mail', { on: key('mail') }, 'L.name L.id L.mail R.time R.id'],
  ['L.id R.time', { on: key('mail') }, 'L.id L.mail R.time R.id'],
  ['L.name R.time', { on: key('mail') }, 'L.name R.time'],
])('the columns %s follow %j', (before, change, after) => {
  const draft = draftOf({ on: key('id'), select: choices(before) });
  draft.edit(change);
  expect(draft.join.value.select).toEqual(choices(after));
});

test('columns that were only reordered stay the usual ones through any changes of key', () => {
  const part = fc.record({ left: fc.constantFrom('id', 'mail'), right: fc.constantFrom('time', 'id', 'mail') });
  const change = fc.oneof(
    fc.record({ keepKeys: fc.boolean() }),
    fc.record({ on: fc.array(part, { minLength: 1, maxLength: 1 }) }),
  );
  const shown = (join) =>
    resultColumns({ tables: TABLES, keyColumns: resolveKey(TABLES, join.on) }, join)
      .map(({ side, index }) => side + index)
      .sort();
  const property = fc.property(fc.array(change), (changes) => {
    const draft = draftOf({ on: key('id'), select: choices('R.mail L.name L.id R.time L.mail') });
    for (const each of changes) draft.edit(each);
    expect(shown(draft.join.value)).toEqual(shown({ ...draft.join.value, select: undefined }));
  });
  fc.assert(property, { seed: 1 });
});

test('the editor hears of the user’s changes, and of no guess', async () => {
  const { panel, session, idle, changes } = await openPanel(USERS_AND_LOGS);
  expect([session.draft.isGuessed.value, changes]).toEqual([true, []]);
  panel.setType('left');
  session.inputsMoved({ 'elsewhere.csv': 'moved.csv' });
  await idle();
  expect(changes).toMatchObject([{ type: 'left', on: [] }]);
});

test('undoing a change of type runs nothing again, and undoing a key brings the guess back', async () => {
  const { panel, session, idle, starts } = await openPanel(USERS_AND_LOGS);
  panel.setType('left');
  await session.open();
  await idle();
  expect([session.join.value.type, starts.length]).toEqual(['inner', 1]);
  session.edit({ on: key('name', 'event') });
  await idle();
  await session.open();
  await idle();
  expect(panel.shown.value.join.on).toEqual(key('user_id'));
});
