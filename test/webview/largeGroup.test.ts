import { signal } from '@preact/signals';
import { expect, test } from 'vitest';
import { takeSnapshot } from '../../src/join/run/snapshot';
import { snapshotRun } from '../../src/join/run/snapshotRun';
import { translate } from '../../src/messages';
import { compareScenes } from '../../webview/scenes/compare';
import { Panel } from '../../webview/state/panel';
import { createView } from '../../webview/state/view';
import { groupScenes } from '../../webview/strategies';
import { framesOf } from '../../webview/timeline/frames';
import { lastPosition, positionAt, whatIsAt } from '../../webview/timeline/positions';
import { openPanel, viewport } from './support';

const table = (letter, count, key) =>
  `k,${letter}\n${Array.from({ length: count }, (_, n) => `${key},${letter}${n}\n`).join('')}z,${letter}\n`;

async function openGroup(left, right, { key = 'a', ...settings } = {}) {
  const texts = { left: table('l', left, key), right: table('r', right, key) };
  const { panel, idle, engine } = await openPanel(texts, { on: [{ left: 'k', right: 'k' }], ...settings });
  const after = async (act) => {
    await act();
    await idle();
  };
  await after(() => panel.showGroup(key, 'split', 'groups'));
  const frame = (scenes = groupScenes) => {
    const story = panel.story.value;
    const scrolled = panel.scrolling.scrolled.value;
    return framesOf(story, scenes(story.cast, { ...viewport, scrolled }))(panel.player.index.value);
  };
  const chips = (pattern) =>
    frame()
      .sprites.filter(({ id }) => pattern.test(id))
      .map(({ text }) => text);
  return { panel, engine, after, frame, chips, caption: () => translate(panel.player.step.value.caption) };
}

test('stepping passes through every row of a group that is many pages long, and back', async () => {
  const { panel, caption, frame } = await openGroup(2, 70);
  const rows = [0, 1].flatMap((l) => Array.from({ length: 70 }, (_, r) => [`l${l}`, `r${r}`]));
  const expectRow = (n) => {
    const [left, right] = rows[n];
    expect(caption()).toBe(`Key “a”: “${left}” pairs with “${right}”. Row ${n + 1} of 140.`);
    expect(
      frame()
        .sprites.filter(({ spoken }) => spoken)
        .map(({ text }) => text),
    ).toEqual([left, right, left, right]);
  };
  for (const n of rows.keys()) {
    await panel.player.moveByStep(1);
    expectRow(n);
  }
  for (let n = 138; n > 90; n--) {
    await panel.player.moveByStep(-1);
    expectRow(n);
  }
});

test('the timeline reaches any of a million rows, while only those nearby are held', async () => {
  const { panel, after, caption } = await openGroup(1000, 1000);
  const seek = (position) => after(() => panel.player.jumpTo(whatIsAt(panel.story.value, position)));
  const last = lastPosition(panel.story.value);
  await seek(last - 499_999);
  expect(caption()).toBe('Key “a”: “l500” pairs with “r0”. Row 500,001 of 1,000,000.');
  expect(positionAt(panel.story.value, panel.player.index.value)).toBe(last - 499_999);
  await after(() => panel.player.moveByStep(-1));
  expect(caption()).toContain('“l499” pairs with “r999”');
  await seek(last);
  expect(caption()).toContain('Row 1,000,000 of 1,000,000.');
  const { records, rows } = panel.story.value.cast.excerpt;
  expect(records.left.size + records.right.size + rows.size).toBeLessThan(1000);
  await after(() => panel.player.moveByStep(1));
  expect(caption()).toContain('receives key “z”');
});

test('a group that makes no rows fills the stage and scrolls to its end, until the next step', async () => {
  const { panel, after, chips, frame, caption } = await openGroup(2484, 1, { type: 'anti' });
  const { lines, length } = frame().windows.find(({ list }) => list === 'left');
  expect([lines, length]).toEqual([20, 2484]);
  await after(() => panel.scrolling.scroll('left', length - lines));
  expect(chips(/^L\d/)).toEqual(Array.from({ length: 20 }, (_, n) => `l${2464 + n}`));
  await after(() => panel.player.moveByStep(1));
  expect(caption()).toContain('drops the whole group');
  expect(chips(/^L\d/)[0]).toBe('l0');
});

test('the last of many records with no key is kept by a full join, and a change of type stays in the group', async () => {
  const { panel, after, caption } = await openGroup(300, 200, { key: '', type: 'full' });
  await after(() => panel.player.jumpTo(whatIsAt(panel.story.value, lastPosition(panel.story.value))));
  expect(caption()).toBe('No key: “r199” has no partner, so a full join pairs it with NULL. Row 500 of 500.');
  await after(() => panel.setType('right'));
  expect(caption()).toContain('“r199” has no partner, so a right join pairs it with NULL. Row 200 of 200.');
  await after(() => panel.setType('inner'));
  expect(caption()).toContain('drops the 300 records from left.csv and the 200 records from right.csv');
});

test('Compare walks a large group to its end, under the totals of the join and of the group', async () => {
  const { panel, after, frame, caption } = await openGroup(900, 2);
  await after(() => panel.showGroup('a', 'end', 'compare'));
  expect(caption()).toBe('Key “a”: inner, left, right and full pair “l899” with “r1”.');
  const { header } = frame((cast, size) => compareScenes(cast, size, 'inner'));
  const counts = (line) => header.sprites.filter(({ id }) => id.endsWith(` rows ${line}`)).map(({ text }) => text);
  expect(counts(0)).toEqual(['1,801', '1,801', '1,801', '1,801', '901', '0']);
  expect(counts(1)).toEqual(['1,800', '1,800', '1,800', '1,800', '900', '0']);
});

test('an exported page shows the chosen column of the records that it holds, and counts the rest', async () => {
  const { panel, engine } = await openGroup(900, 1, { shownColumns: { right: 'k' } });
  const snapshot = await takeSnapshot(engine, panel.session.join.value);
  const session = { join: signal(snapshot.join), status: signal({ kind: 'ready' }), summary: signal(snapshot.summary) };
  const page = new Panel(snapshotRun(snapshot), session, createView({ tab: 'groups', picked: 'a' }), panel.host);
  await new Promise(setImmediate);
  const story = page.story.value;
  const frameAt = framesOf(story, groupScenes(story.cast, viewport));
  expect(story.steps.slice(-2).map(({ caption }) => translate(caption))).toEqual([
    'Key “a”: “l3” pairs with “a”. Row 4 of 900.',
    'Key “a”: the same goes on for 896 more rows, 900 in all.',
  ]);
  expect(frameAt(Infinity).sprites.filter(({ spoken }) => spoken)).toMatchObject([{ text: '+ 896 more' }]);
});
