import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { formatSavedJoin, parseSavedJoin } from '../../src/join/saved/savedJoin';
import { translate } from '../../src/messages';
import { compareScenes } from '../../webview/scenes/compare';
import { flowScenes, groupScenes } from '../../webview/strategies';
import { aim } from '../../webview/timeline/camera';
import { framesOf } from '../../webview/timeline/frames';
import { openPanel, USERS_AND_LOGS, viewport } from './support';

const seed = 20240131;
const on = [{ left: 'k', right: 'k' }];
const table = (letter, keys) => `k,${letter}\n${keys.map((key, n) => `${key},${letter}${n}\n`).join('')}`;
const keys = fc.array(fc.constantFrom('a', 'b', 'c', 'd', ''), { minLength: 1, maxLength: 8 });
const joins = fc.record({
  texts: fc.record({ left: keys.map((list) => table('l', list)), right: keys.map((list) => table('r', list)) }),
  settings: fc.record({
    on: fc.constant(on),
    type: fc.constantFrom(...JOIN_TYPES),
    reducers: fc.integer({ min: 1, max: 3 }),
    mappers: fc.integer({ min: 1, max: 3 }),
    secondarySort: fc.boolean(),
  }),
});

const frameOf = (story, beat, scenes = flowScenes, size = viewport) =>
  framesOf(story, scenes(story.cast, size))(story.steps.findIndex((step) => step.beat === beat));
const chipsIn = ({ sprites }) => sprites.filter(({ id }) => /^[LR]\d+$/.test(id)).sort((a, b) => a.y - b.y);
const inside = (outer) => (inner) =>
  inner.x >= outer.x && inner.y >= outer.y && inner.x < outer.x + outer.width && inner.y < outer.y + outer.height;
const boxes = ({ sprites }, name) => sprites.filter(({ kind, id }) => kind === 'box' && id.startsWith(name));
const keyOf = ({ keyText }) => (keyText === 'no key' ? '~' : keyText);

test('each mapper spills sorted runs, and a reducer’s list is a merge of the runs that it fetched', async () => {
  const property = fc.asyncProperty(joins, async ({ texts, settings }) => {
    const story = (await openPanel(texts, settings)).panel.story.value;
    const [spill, merge] = [frameOf(story, 'spill'), frameOf(story, 'merge')];
    const runs = boxes(spill, 'run ').map((run) => chipsIn(spill).filter(inside(run)));
    const lists = boxes(merge, 'reducer ').map((reducer) => chipsIn(merge).filter(inside(reducer)));
    const { left, right } = story.cast.summary.sides;
    expect(runs.flat()).toHaveLength(left.records + right.records);
    expect(boxes(spill, 'mapper ')).toHaveLength(
      Math.min(settings.mappers, left.records) + Math.min(settings.mappers, right.records),
    );
    for (const list of [...runs, ...lists]) expect(list.map(keyOf)).toEqual(list.map(keyOf).sort());
    for (const ids of runs.map((run) => run.map(({ id }) => id))) {
      const found = lists.map((list) => list.map(({ id }) => id).filter((id) => ids.includes(id)));
      expect(found.filter(({ length }) => length > 0)).toEqual([ids]);
    }
  });
  await fc.assert(property, { seed, numRuns: 25 });
});

describe('a group of three and two', () => {
  const texts = { left: table('l', ['a', 'a', 'a']), right: table('r', ['a', 'a']) };
  const open = async (secondarySort) => (await openPanel(texts, { on, secondarySort })).panel.story.value;
  const tags = (story) =>
    chipsIn(frameOf(story, 'receive'))
      .map(({ tag }) => tag)
      .join('');

  test('arrives mixed, the same way each time, or right side first with secondary sort', async () => {
    expect(tags(await open(false))).toMatch(/^LRL/);
    expect(tags(await open(false))).toBe(tags(await open(false)));
    expect(tags(await open(true))).toBe('RRLLL');
  });

  test.each([
    ['Flow', flowScenes],
    ['Groups', groupScenes],
  ])('is buffered whole in %s, and only its right side with secondary sort', async (_, scenes) => {
    const held = (story) => {
      const frame = frameOf(story, 'split', scenes);
      return chipsIn(frame)
        .filter(inside(boxes(frame, 'buffer ')[0]))
        .map(({ id }) => id)
        .sort();
    };
    expect(held(await open(false))).toEqual(['L0', 'L1', 'L2', 'R0', 'R1']);
    expect(held(await open(true))).toEqual(['R0', 'R1']);
  });

  test('under Predict first, is drawn the same whatever the answer is', async () => {
    const asked = async (left, right, type) => {
      const { panel, idle } = await openPanel(
        { left: table('l', Array(left).fill('a')), right: table('r', Array(right).fill('a')) },
        { on, type },
      );
      panel.predict(true);
      await idle();
      return [flowScenes, groupScenes].map((scenes) => {
        const frame = frameOf(panel.story.value, 'receive', scenes);
        return [
          frame.height,
          ...['group ', 'reducer ', 'part '].flatMap((name) => boxes(frame, name)).map(({ height }) => height),
        ];
      });
    };
    const nine = await asked(3, 3, 'inner');
    expect(await asked(5, 1, 'inner')).toEqual(nine);
    expect(await asked(3, 3, 'anti')).toEqual(nine);
  });
});

test('one reducer needs no hash, and the place of records with no key is called a choice', async () => {
  const { steps } = (await openPanel(USERS_AND_LOGS)).panel.story.value;
  const told = steps.map(({ caption }) => translate(caption)).join('\n');
  expect(told).not.toMatch(/hash|mod /);
  expect(told).toContain('Cogroup chooses to put records with no key last.');
});

describe('what a chip shows', () => {
  const shown = async (left, settings = {}) => {
    const { panel } = await openPanel({ left, right: 'k\nk1\n' }, { on, ...settings });
    const chips = chipsIn(frameOf(panel.story.value, 'tag'));
    return chips.map(({ text }) => text);
  };

  test.each([
    ['the cell that differs', 'k,land,name\nk1,Peru,Ana\nk1,Peru,Bo\n', ['Ana', 'Bo']],
    ['a name before a number', 'k,id,name\nk1,17,Ana\nk2,18,Bo\n', ['Ana', 'Bo']],
    ['two cells where one is not enough', 'k,a,b\nk1,X,1\nk1,X,2\nk1,Y,1\n', ['X, 1', 'X, 2', 'Y, 1']],
    ['which cell is empty', 'k,a,b\nk1,,B\nk1,B,\nk1,,\n', ['(empty), B', 'B, (empty)', '(empty), (empty)']],
  ])('is %s, or the line of a record that is only a key', async (_, left, texts) => {
    expect(await shown(left)).toEqual([...texts, 'line 2']);
  });

  test('is the user’s column while the file has it, which a saved join keeps', async () => {
    const left = 'k,id,name\nk1,17,Ana\n';
    expect(await shown(left, { shownColumns: { left: 'id' } })).toContain('17');
    expect(await shown(left, { shownColumns: { left: 'gone' } })).toContain('Ana');
    const { session } = await openPanel(USERS_AND_LOGS, { shownColumns: { right: 'time' }, secondarySort: true });
    session.swap();
    const saved = parseSavedJoin(formatSavedJoin(session.join.value), 'a.join.json');
    expect(saved).toMatchObject({ shownColumns: { left: 'time' }, secondarySort: true });
  });
});

test('every step speaks of something, and a small stage shows all of it', async () => {
  const size = { ...viewport, width: 585, height: 300 };
  const property = fc.asyncProperty(joins, async ({ texts, settings }) => {
    const { panel, idle } = await openPanel(texts, settings);
    const story = panel.story.value;
    panel.openTab('compare');
    await idle();
    const views = [
      [story, flowScenes],
      [story, groupScenes],
      [panel.story.value, (cast, room) => compareScenes(cast, room, 'inner')],
    ];
    for (const [told, scenes] of views) {
      const frameAt = framesOf(told, scenes(told.cast, size));
      for (const time of told.steps.keys()) {
        const { zoom, left, top } = aim(frameAt, time, size, { zoom: 1, left: 0, top: 0 });
        const { sprites, header } = frameAt(time);
        const spoken = sprites.filter((sprite) => sprite.spoken);
        const bottom = top + size.height - (header?.height ?? 0) * zoom;
        const unseen = spoken.filter(
          ({ x, y, width, height }) =>
            x * zoom < left - 1 ||
            y * zoom < top - 1 ||
            (x + width) * zoom > left + size.width + 1 ||
            (y + height) * zoom > bottom + 1,
        );
        expect(spoken.length).toBeGreaterThan(0);
        expect(unseen.map(({ id }) => `${told.steps[time].beat}: ${id}`)).toEqual([]);
      }
    }
  });
  await fc.assert(property, { seed, numRuns: 20 });
});
