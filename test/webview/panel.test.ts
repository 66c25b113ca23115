import { expect, test } from 'vitest';
import { translate } from '../../src/messages';
import { fitText } from '../../webview/draw/fitText';
import { lines } from '../lines';
import { measure, openPanel, USERS_AND_LOGS } from './support';

const caption = (panel) => translate(panel.player.step.value.caption);
const MANY_GROUPS = {
  left: `k,a\n${lines(80, (n) => `k${10 + n},x`)}`,
  right: `k,b\n${lines(40, (n) => `k${10 + 2 * n},y`)}`,
};

test('changing the type runs nothing again, and keeps the place even through a type that lacks it', async () => {
  const { panel, idle, starts } = await openPanel(USERS_AND_LOGS);
  panel.showGroup('u1');
  await idle();
  await panel.player.moveByStep(-1);
  expect(caption(panel)).toContain('pairs with “login”');
  panel.setType('anti');
  await idle();
  expect(caption(panel)).toMatch(/“u1”.*drops the whole group/);
  panel.setType('full');
  await idle();
  expect(caption(panel)).toContain('pairs with “login”');
  expect(starts).toHaveLength(1);
});

test('an edit runs a small join again and keeps the place, even through a broken file', async () => {
  const texts = { ...USERS_AND_LOGS };
  const { panel, session, idle } = await openPanel(texts);
  panel.showGroup('u2', 'split');
  const edit = async (added) => {
    texts.right = USERS_AND_LOGS.right + added;
    session.runner.inputsEdited();
    await idle();
  };
  await edit('9:40,u0,login\n9:41,u2,"log');
  expect(translate(panel.problem.value.message)).toMatch(/^right\.csv:9: a quote/);
  await edit('9:40,u0,login\n9:41,u2,"logout"');
  expect(caption(panel)).toBe(
    'Key “u2”: the values can be read only once, so they are buffered by tag: 1 from left.csv and 2 from right.csv.',
  );
});

test('an edit to a large join only marks it stale', async () => {
  const texts = { left: `k,a\n${lines(600, (n) => `${n},${'x'.repeat(10_000)}`)}`, right: 'k,b\n1,y\n' };
  const { panel, session, idle } = await openPanel(texts, { on: [{ left: 'k', right: 'k' }] });
  texts.right += '2,z\n';
  session.runner.inputsEdited();
  await idle();
  expect([session.runner.stale.value, panel.shown.value.summary.rows.inner]).toEqual([true, 1]);
  await session.runner.refresh(true);
  expect([session.runner.stale.value, panel.shown.value.summary.rows.inner]).toEqual([false, 2]);
});

test('of changes made in quick succession, the last is the one shown', async () => {
  const { panel, session, idle } = await openPanel(USERS_AND_LOGS);
  for (const reducers of [2, 7, 3]) session.edit({ reducers });
  await idle();
  expect(panel.story.value.cast.summary.reducers).toBe(3);
});

test('a run can be cancelled, and started again', async () => {
  const { panel, session, idle } = await openPanel(USERS_AND_LOGS);
  session.edit({ reducers: 2 });
  await Promise.resolve();
  session.runner.cancel();
  await idle();
  expect([session.status.value.kind, panel.shown.value]).toEqual(['cancelled', undefined]);
  await session.runner.refresh(true);
  expect(panel.shown.value.summary.reducers).toBe(2);
});

test('in Groups, stepping visits every group of a large join, forwards and back', async () => {
  const { panel, idle } = await openPanel(MANY_GROUPS);
  panel.showGroup('k10', 'receive', 'groups');
  const walk = async (move, times) => {
    const visited = new Set();
    for (let n = 0; n < times; n++) {
      await move();
      await idle();
      visited.add(panel.player.step.value.group?.key);
    }
    return [...visited];
  };
  const all = Array.from({ length: 80 }, (_, n) => `k${10 + n}`);
  expect(await walk(() => panel.player.moveByStep(1), 240)).toEqual(all);
  expect(await walk(() => panel.player.moveByGroup(-1), 85)).toEqual(all.slice(0, -1).reverse());
});

test('presses that come faster than the engine answers are all counted', async () => {
  const { panel, idle } = await openPanel(MANY_GROUPS);
  panel.view.groupQuery.value = { kind: 'leftOnly', search: '', order: 'reducer' };
  panel.showGroup('k11', 'receive', 'groups');
  await Promise.all([1, 1, 1, -1, 1].map((direction) => panel.player.moveByGroup(direction)));
  await idle();
  expect(caption(panel)).toContain('“k17”');
});

test('the records with no key are listed as only on their side', async () => {
  const { panel } = await openPanel(USERS_AND_LOGS);
  const listed = async (kind) =>
    (await panel.run.groups({ kind, search: '', order: 'reducer' }, { offset: 0, limit: 9 })).items.map(
      ({ key }) => key,
    );
  expect([await listed('leftOnly'), await listed('rightOnly')]).toEqual([['u3'], ['u7', '']]);
});

test('any group can be pulled into Flow beside the showcase', async () => {
  const { panel, idle } = await openPanel(MANY_GROUPS);
  const { showcase } = panel.shown.value.summary;
  expect(showcase).not.toContain('k77');
  panel.showGroup('k77', 'receive', 'flow');
  await idle();
  expect(panel.story.value.cast.groups.map(({ key }) => key)).toEqual([...showcase, 'k77']);
  expect(caption(panel)).toContain('“k77”');
});

test('playing stops at the end, and then starts over', async () => {
  const { panel, idle } = await openPanel(USERS_AND_LOGS);
  const { player } = panel;
  player.toggle();
  for (let tick = 0; tick < 200; tick++) {
    player.advance(5000);
    await idle();
  }
  expect([player.playing.value, caption(panel)]).toEqual([false, 'Done. The inner join made 4 rows from 6 groups.']);
  player.toggle();
  await idle();
  expect([player.playing.value, player.time.value]).toEqual([true, 0]);
});

test.each([
  ['short', 'text', 'short'],
  ['a long sentence', 'text', 'a long se…'],
  ['two\r\nlines', 'text', 'two↵lines'],
  ['customer-000123', 'key', 'cust…00123'],
  ['abcdef👩‍👩‍👧xyz', 'text', 'abcdef…'],
])('%j as %s fits in ten characters', (text, font, fitted) => {
  expect(fitText(text, font, 70, measure)).toBe(fitted);
});
