import { expect, test } from 'vitest';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { takeSnapshot } from '../../src/join/run/snapshot';
import { snapshotRun } from '../../src/join/run/snapshotRun';
import { translate } from '../../src/messages';
import { flowScenes, groupScenes } from '../../webview/strategies';
import { framesOf } from '../../webview/timeline/frames';
import { Moment } from '../../webview/timeline/moment';
import { lastPosition, whatIsAt } from '../../webview/timeline/positions';
import { lines } from '../lines';
import { openPanel, viewport } from '../webview/support';

const SCORES = {
  left: 'who,score\nAna,9\nBen,10\nCleo,100\nDev,\n',
  right: 'low,high,band\n0,10,F\n10,50,C\n50,60,A\n',
};
const IN_BAND = [
  { left: 'score', right: 'low', sign: '>=' },
  { left: 'score', right: 'high', sign: '<' },
];
const AS_OF = [{ left: 'score', right: 'low', sign: '>=', closest: true }];

const sentences = ({ steps }, beat) =>
  steps.filter((step) => step.beat === beat).map(({ caption }) => translate(caption));

test('each row has a sentence that says why, and only what is dropped is struck', async () => {
  const { panel } = await openPanel(SCORES, { on: IN_BAND, type: 'left' });
  const story = panel.story.value;
  expect(sentences(story, 'row').slice(0, 3)).toEqual([
    '“Ana” falls inside “F”: 9 ≥ 0, 9 < 10. Row 1 of 3.',
    '“Ben” falls inside “C”: 10 ≥ 10, 10 < 50. Row 2 of 3.',
    '“Cleo” falls in no range, so a left join pairs it with NULL. Row 3 of 3.',
  ]);
  const moment = new Moment(
    story,
    story.steps.findIndex(({ beat }) => beat === 'drop'),
  );
  for (const scenes of [flowScenes, groupScenes]) {
    const { sprites } = scenes(story.cast, viewport)(moment);
    expect(sprites.filter(({ classes }) => classes.includes('dropped')).map(({ text }) => text)).toEqual(['A']);
  }
  const ticks = groupScenes(story.cast, viewport)(moment).sprites.filter(({ id }) => /^tick .* text$/.test(id));
  expect(ticks.sort((a, b) => a.y - b.y).map(({ text }) => text)).toEqual(['0', '9', '10', '50', '60', '100']);
});

test.each([
  ['a band on the right', IN_BAND, false],
  ['a band on the left', IN_BAND, true],
  ['the closest', AS_OF, false],
  ['the closest ahead', AS_OF, true],
])('with %s, every type’s story and handout have its rows, and every step can be drawn', async (_, on, isSwapped) => {
  const { panel, session, engine, idle } = await openPanel(SCORES, { on });
  if (isSwapped) session.swap();
  await idle();
  const handout = snapshotRun(await takeSnapshot(engine, session.join.value));
  for (const type of JOIN_TYPES) {
    panel.setType(type);
    await idle();
    const story = panel.story.value;
    const asked = [
      { type, order: 'key' },
      { offset: 0, limit: 20 },
    ];
    const fates = async (run) => (await run.rows(...asked)).items.map(({ kind, cells }) => ({ kind, cells }));
    const rows = await fates(engine);
    expect(story.steps.flatMap(({ row }) => (row ? [row.cells] : []))).toEqual(rows.map(({ cells }) => cells));
    expect(await fates(handout)).toEqual(rows);
    const scene = groupScenes(story.cast, viewport);
    story.steps.forEach(({ about }, n) =>
      expect(scene(new Moment(story, n)).sprites.map(({ id }) => id)).toContain(about[0]),
    );
  }
});

test('a large group is shown from its first pairs, and the whole picture adds up', async () => {
  const texts = { left: `score\n${lines(100, (n) => n)}`, right: `low\n${lines(60, (n) => 40 + 2 * n)}` };
  const { engine } = await openPanel(texts, { on: AS_OF });
  const [group] = await engine.groupDetails(['*'], { type: 'left', order: 'key' }, 4);
  expect(group.output.map(({ index, cells }) => [index, ...cells])).toEqual([
    [39, '39', null],
    [40, '40', '40'],
    [41, '41', '40'],
    [42, '42', '42'],
  ]);
  expect((await engine.overview()).tiles).toMatchObject([
    { kind: 'matched', left: 60, right: 30, pairs: 60 },
    { kind: 'leftOnly', left: 40 },
    { kind: 'rightOnly', right: 30 },
  ]);
});

test('a large group is stepped and scrolled to its end, along its axis', async () => {
  const texts = {
    left: `who,score\n${lines(500, (n) => `p${n},${n}`)}`,
    right: `low,band\n${lines(50, (n) => `${10 * n},b${n}`)}`,
  };
  const { panel, idle } = await openPanel(texts, { on: AS_OF });
  const after = (act) => Promise.resolve(act()).then(idle);
  const caption = () => translate(panel.player.step.value.caption);
  const ticks = () => {
    const story = panel.story.value;
    const scenes = groupScenes(story.cast, { ...viewport, scrolled: panel.scrolling.scrolled.value });
    const { sprites, height } = framesOf(story, scenes)(panel.player.index.value);
    expect(height).toBeLessThanOrEqual(viewport.height);
    const labels = sprites.filter(({ id }) => /^tick .* text$/.test(id));
    return labels.sort((a, b) => a.y - b.y).map(({ text }) => Number(text));
  };

  await after(() => panel.showGroup('*', 'split', 'groups'));
  for (let n = 0; n < 70; n++) {
    await after(() => panel.player.moveByStep(1));
    expect(caption()).toMatch(new RegExp(`“p${n}”.*“b${Math.floor(n / 10)}”.*Row ${n + 1} of 500`));
  }
  await after(() => panel.scrolling.scroll('rows', 95));
  expect(ticks()).toEqual(expect.arrayContaining([99, 100]));
  expect(ticks()).toEqual(ticks().sort((a, b) => a - b));

  await after(() => panel.player.jumpTo(whatIsAt(panel.story.value, lastPosition(panel.story.value))));
  expect(caption()).toMatch(/“p499”.*“b49”.*Row 500 of 500/);
  expect(ticks().at(-1)).toBe(499);
  await after(() => panel.setType('left'));
  expect(caption()).toContain('Row 500 of 500');
});
