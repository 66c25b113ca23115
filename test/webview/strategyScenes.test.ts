import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pseudocode } from '../../src/join/code/pseudocode';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { allows } from '../../src/join/strategies/strategies';
import { LANGUAGES, translate } from '../../src/messages';
import { flowScenes, groupScenes } from '../../webview/strategies';
import { aim } from '../../webview/timeline/camera';
import { recordName, recordsIn } from '../../webview/timeline/cast';
import { framesOf } from '../../webview/timeline/frames';
import { partOf } from '../../webview/timeline/ids';
import { locate, placeOf } from '../../webview/timeline/story';
import { copyOfLesson } from '../lessons';
import { measure, openPanel, viewport } from './support';

const csv = (prefix, keys) => `id,name\n${keys.map((key, n) => `${key},${prefix}${n}\n`).join('')}`;
const filesOf = (left, right) => ({ left: csv('l', left), right: csv('r', right) });
const ON = { on: [{ left: 'id', right: 'id' }] };
const captions = ({ panel }) => panel.story.value.steps.map(({ caption }) => translate(caption)).join('\n');

/** The rows of a join, by a nested loop. */
function joined(type, left, right) {
  const partners = (key, others) => [...others.keys()].filter((n) => key !== '' && others[n] === key);
  const rows = left.flatMap((key, l) => {
    const found = partners(key, right);
    if (found.length === 0) return ['left', 'full', 'anti'].includes(type) ? [`l${l}`] : [];
    return type === 'anti' ? [] : type === 'semi' ? [`l${l}`] : found.map((r) => `l${l} r${r}`);
  });
  const keepsRight = ['right', 'full'].includes(type);
  return [...rows, ...right.flatMap((key, r) => (keepsRight && partners(key, left).length === 0 ? `r${r}` : []))];
}

/** Every step can be found again, lights some code, and has in its picture what it speaks of. */
function expectSound({ story, shown }, scenes) {
  const { steps, cast } = story.value;
  const frameAt = framesOf(story.value, scenes(cast, viewport));
  const marks = pseudocode(shown.value).map(({ mark }) => mark);
  const faults = steps.flatMap((step, n) => {
    const { sprites } = frameAt(n);
    const ids = new Set(sprites.map(({ id }) => id));
    return [
      locate(story.value, placeOf(step)) !== n && 'cannot be found again',
      ids.size < sprites.length && 'has two sprites with one id',
      sprites.some(({ x, y, width }) => !Number.isFinite(x + y + width)) && 'has a sprite with no place',
      step.beat !== 'end' && !ids.has(step.about[0]) && `lacks ${step.about[0]}`,
      !['start', 'end'].includes(step.beat) && !step.code.some((mark) => marks.includes(mark)) && 'lights no code',
    ].flatMap((fault) => (fault ? `${translate(step.caption)} ${fault}` : []));
  });
  expect(faults).toEqual([]);
}

describe.each(['map-side', 'bloom', 'salted'])('%s', (strategy) => {
  const keys = fc.array(fc.constantFrom('a', 'a', 'a', 'b', 'c', 'd', ''), { maxLength: 8 });
  const settings = fc.record({
    reducers: fc.integer({ min: 1, max: 4 }),
    mappers: fc.integer({ min: 1, max: 3 }),
    bloomBits: fc.constantFrom(2, 8, 2 ** 20),
  });
  const joins = [
    ...fc
      .sample(fc.tuple(keys, keys, settings), { seed: 14, numRuns: 6 })
      .filter(([left, right]) => left.length + right.length > 0),
    [['a', 'a', '', '', ''], ['a', 'a', 'a', 'a', '', 'b'], { reducers: 3 }],
    [[], ['a'], {}],
    [['a'], [], {}],
  ];

  test.each(joins)(
    'tells each row of %j and %j once, in the file that the run wrote it to',
    async (left, right, more) => {
      const { panel, idle } = await openPanel(filesOf(left, right), { ...ON, ...more, strategy });
      for (const type of JOIN_TYPES.filter((each) => allows(strategy, each))) {
        panel.setType(type);
        for (const [tab, scenes] of [
          ['groups', groupScenes],
          ['flow', flowScenes],
        ]) {
          panel.openTab(tab);
          await idle();
          const { steps, cast } = panel.story.value;
          const told = steps
            .filter(({ row }) => row)
            .map(({ group, row }) =>
              recordsIn(cast, group, row)
                .map((record) => recordName(cast, record))
                .join(' '),
            );
          expect(told.sort()).toEqual(joined(type, left, right).sort());
          expectSound(panel, scenes);
        }
        const { steps, cast } = panel.story.value;
        const tasks = [...cast.report.mappers, ...cast.report.reducers];
        expect(steps.filter(({ row }) => row).map(({ group }) => partOf(group))).toEqual(
          tasks.flatMap(({ part, rows }) => Array(rows).fill(part)),
        );
      }
    },
  );

  test('tells a join that is too large for the stage', async () => {
    const left = Array.from({ length: 200 }, (_, n) => (n % 2 ? 'hot' : n % 10 ? `k${n}` : ''));
    const right = ['hot', 'hot', 'hot', 'hot', 'hot', 'hot', 'k2', 'z'];
    const { panel, idle } = await openPanel(filesOf(left, right), { ...ON, strategy, type: 'left', reducers: 16 });
    expectSound(panel, flowScenes);
    panel.openGroup('hot');
    await idle();
    expect(panel.story.value.cast.excerpt).toBeDefined();
  });

  test('goes on from where it asked, in Predict first', async () => {
    const { panel, idle } = await openPanel(filesOf([...'aaaaab'], ['a', 'c']), { ...ON, strategy, reducers: 3 });
    panel.predict(true);
    await idle();
    const visited = [];
    while (panel.player.step.value.beat !== 'end') {
      visited.push(panel.player.index.value);
      await panel.player.moveByStep(1);
      panel.player.seek(panel.player.index.value);
    }
    expect(visited).toEqual(visited.toSorted((a, b) => a - b));
    expect(visited.length).toBeGreaterThan(new Set(visited).size);
  });
});

test('a full map-side join has its refusal in place of a story, until the type or the strategy changes', async () => {
  const { panel, session, idle } = await openPanel(filesOf(['a'], ['a']), {
    ...ON,
    strategy: 'map-side',
    type: 'full',
  });
  expect([panel.story.value, panel.obstacle.value.message.id]).toEqual([undefined, 'mapSideCannotBeFull']);
  session.edit({ strategy: 'reduce-side' });
  await idle();
  expect([panel.isAnimated.value, panel.obstacle.value]).toEqual([true, undefined]);
});

test.each([
  ['map-side', 'a', /no reducer collects these/],
  ['bloom', 'b', /the filter rules out the record/],
  ['salted', 'a', /dealt over 3 reducers/],
])('Groups does not give one reducer a key that %s does not', async (strategy, key, sentence) => {
  const opened = await openPanel(filesOf([...'aaaab'], ['a']), { ...ON, strategy, reducers: 3 });
  opened.panel.openGroup(key);
  await opened.idle();
  expect(captions(opened)).toMatch(sentence);
  expect(captions(opened)).not.toContain(`receives key “${key}”`);
});

test.each(LANGUAGES)(
  'the lesson on Bloom filters has a false positive in %s, and none with 64 bits',
  async (language) => {
    const { panel, session, idle } = await openPanel({}, await copyOfLesson('9-bloom-filter', language));
    expect(panel.story.value.cast.report.filter).toMatchObject({ side: 'left', ruledOut: 3, falsePositives: 1 });
    session.edit({ bloomBits: 64 });
    await idle();
    expect(panel.story.value.cast.report.filter.falsePositives).toBe(0);
  },
);

test.each([
  [30, 1, 'reduce-side'],
  [1, 30, 'reduce-side'],
  [8, 8, 'reduce-side'],
  [30, 1, 'map-side'],
  [1, 30, 'map-side'],
])(
  'a small stage stays readable, and shows all of each row, of a group of %i × %i, %s',
  async (left, right, strategy) => {
    const { panel } = await openPanel(filesOf(Array(left).fill('a'), Array(right).fill('a')), { ...ON, strategy });
    const view = { width: 590, height: 220 };
    const { steps, cast } = panel.story.value;
    const frameAt = framesOf(panel.story.value, flowScenes(cast, { ...view, measure, leastScale: 0.7 }));
    const cutOff = steps.filter(({ row }, n) => {
      const { zoom, top } = aim(frameAt, n, view, { zoom: 1, left: 0, top: 0 });
      const { spoken, chief } = frameAt(n);
      expect(zoom).toBeGreaterThanOrEqual(0.7);
      const missesChief = chief.y * zoom > top + view.height || (chief.y + chief.height) * zoom < top;
      return missesChief || (row && (spoken.width * zoom > view.width || spoken.height * zoom > view.height));
    });
    expect(cutOff.map(({ caption }) => translate(caption))).toEqual([]);
  },
);

test('an order goes by its number, and not by a day that others share', async () => {
  const files = { left: 'order,day,id\n1001,Mon,a\n1002,Mon,b\n1003,Tue,a\n', right: 'id,name\na,kettle\n' };
  expect(captions(await openPanel(files, ON))).toContain('“1001” pairs with “kettle”');
});
