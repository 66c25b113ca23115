import { expect, test } from 'vitest';
import { lines } from '../lines';
import { openPanel, USERS_AND_LOGS } from './support';

const where = ({ player }) => `${player.step.value.group?.key} ${player.step.value.beat}`;
const MANY_GROUPS = {
  left: `k,a\n${lines(80, (n) => `k${10 + n},x`)}`,
  right: `k,b\n${lines(80, (n) => `k${10 + n},y`)}`,
};

test.each([
  [1, 1],
  [-1, 0],
])('from a pause in mid-move, a step of %i ends at step %i', async (direction, index) => {
  const { player } = (await openPanel(USERS_AND_LOGS)).panel;
  await player.moveByStep(1);
  player.advance(50);
  player.pause();
  await player.moveByStep(direction);
  player.advance(5000);
  expect(player.time.value).toBe(index);
});

test('a look at the other tabs loses no place', async () => {
  const { panel, idle } = await openPanel(USERS_AND_LOGS);
  panel.player.seek(3);
  for (const tab of ['groups', 'compare', 'result', 'groups', 'flow']) {
    panel.openTab(tab);
    await idle();
  }
  expect(panel.player.time.value).toBe(3);
});

test('Play plays the group that was picked, and plays it again if the list has no other', async () => {
  const { panel, idle } = await openPanel(MANY_GROUPS);
  panel.view.groupQuery.value = { search: 'k42', order: 'reducer' };
  panel.showGroup('k42', 'end', 'groups');
  for (let time = 0; time < 2; time++) {
    panel.player.toggle();
    await idle();
    const seen = new Set();
    for (let tick = 0; tick < 20; tick++) {
      seen.add(where(panel));
      panel.player.advance(5000);
      await idle();
    }
    expect([...seen]).toEqual(['k42 receive', 'k42 split', 'k42 row']);
    expect(panel.player.playing.value).toBe(false);
  }
});

test.each([
  ['Compare', (panel) => panel.openTab('compare')],
  ['Present', (panel) => panel.present(true)],
  ['a folded list', (panel) => panel.panes.toggle('list')],
])('%s does not obey a search that it does not show', async (_, hideList) => {
  const { panel, idle } = await openPanel(MANY_GROUPS);
  panel.view.groupQuery.value = { search: 'k42', order: 'reducer' };
  panel.showGroup('k42', 'end', 'groups');
  await idle();
  hideList(panel);
  await panel.player.moveByGroup(1);
  await idle();
  expect(panel.player.step.value.group.key).toBe('k43');
});
