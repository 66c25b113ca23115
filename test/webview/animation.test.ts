import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { Window } from 'happy-dom';
import { afterAll, expect, test } from 'vitest';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { paint } from '../../webview/draw/paint';
import { compareScenes } from '../../webview/scenes/compare';
import { flowScenes, groupScenes } from '../../webview/strategies';
import { framesOf } from '../../webview/timeline/frames';
import { measure, openPanel, viewport } from './support';

const seed = 20240131;
const scratch = mkdtempSync(path.join(tmpdir(), 'cogroup-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const keys = (limits) => fc.array(fc.constantFrom('a', 'b', 'c', '东', 'e', ''), { size: 'max', ...limits });
const table = (letter, limits) =>
  keys(limits).map((list) => `k,${letter}\n${list.map((key, n) => `${key},${letter}${n}\n`).join('')}`);
const joins = (limits) =>
  fc.record({
    texts: fc.record({ left: table('l', { minLength: 1, ...limits }), right: table('r', limits) }),
    settings: fc.record({
      type: fc.constantFrom(...JOIN_TYPES),
      reducers: fc.integer({ min: 1, max: 8 }),
      on: fc.constant([{ left: 'k', right: 'k' }]),
    }),
  });
const small = joins({ maxLength: 9 });

async function writtenRows(engine, options) {
  const file = path.join(scratch, 'result.csv');
  await engine.save({ result: options }, file);
  return parse(readFileSync(file), { from: 2 });
}

/** The rows that appear in the picture, in the order that they do, read from the sprites. */
function rowsDrawn(story) {
  const frameAt = framesOf(story, flowScenes(story.cast, viewport));
  return story.steps.flatMap(({ rowsWritten }, time) => {
    const earlier = new Set(frameAt(time - 1).sprites.map(({ id }) => id));
    const halves = frameAt(time).sprites.filter(({ id }) => id.startsWith('row ') && !earlier.has(id));
    if (halves.length === 0) return [];
    const cells = [halves[0].keyText, ...halves.map(({ text }) => text)].map((cell) =>
      cell === 'NULL' || cell === 'no key' ? '' : cell,
    );
    return [{ cells, number: rowsWritten }];
  });
}

test('the rows that the animation emits are the rows that the engine wrote, in order', async () => {
  const property = fc.asyncProperty(small, async ({ texts, settings }) => {
    const { panel, engine } = await openPanel(texts, settings);
    const drawn = rowsDrawn(panel.story.value).map(({ cells }) => cells);
    expect(drawn).toEqual(await writtenRows(engine, panel.shown.value.options));
  });
  await fc.assert(property, { seed, numRuns: 50 });
});

test('each row drawn of a large join is the engine’s row of that number', async () => {
  let compared = 0;
  const property = fc.asyncProperty(joins({ minLength: 35, maxLength: 60 }), async ({ texts, settings }) => {
    const { panel, engine } = await openPanel(texts, settings);
    const written = await writtenRows(engine, panel.shown.value.options);
    const drawn = rowsDrawn(panel.story.value);
    expect(panel.shown.value.summary.whole).toBe(false);
    expect(drawn.map(({ cells }) => cells)).toEqual(drawn.map(({ number }) => written[number - 1]));
    compared += drawn.length;
  });
  await fc.assert(property, { seed, numRuns: 12 });
  expect(compared).toBeGreaterThan(100);
});

test('Compare draws as many rows under each type as that type makes', async () => {
  const property = fc.asyncProperty(small, async ({ texts, settings }) => {
    const { panel, idle } = await openPanel(texts, settings);
    panel.openTab('compare');
    await idle();
    const story = panel.story.value;
    const { sprites } = framesOf(story, compareScenes(story.cast, viewport, 'inner'))(Infinity);
    const drawn = JOIN_TYPES.map((type) => [
      type,
      sprites.filter(({ id }) => id.startsWith('token ') && id.endsWith(` ${type} left`)).length,
    ]);
    expect(Object.fromEntries(drawn)).toEqual(story.cast.summary.rows);
  });
  await fc.assert(property, { seed, numRuns: 40 });
});

test('seeking to a time paints the same picture as playing to it', async () => {
  const { document } = new Window();
  const blank = () => document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  const ticks = fc.array(fc.integer({ min: 200, max: 1500 }), { minLength: 5, maxLength: 60, size: 'max' });
  const times = new Set();
  const property = fc.asyncProperty(
    joins({ maxLength: 4 }),
    fc.constantFrom(flowScenes, groupScenes),
    ticks,
    async ({ texts, settings }, scenes, clock) => {
      const draw = ({ panel }, svg) => {
        const story = panel.story.value;
        paint(svg, framesOf(story, scenes(story.cast, viewport))(panel.player.time.value).sprites, measure);
        return svg.innerHTML;
      };
      const playing = await openPanel(texts, settings);
      const played = blank();
      playing.panel.player.toggle();
      for (const milliseconds of clock) {
        playing.panel.player.advance(milliseconds);
        await playing.idle();
        draw(playing, played);
      }
      const seeking = await openPanel(texts, settings);
      seeking.panel.player.seek(playing.panel.player.time.value);
      times.add(playing.panel.player.time.value);
      expect(draw(seeking, blank())).toBe(played.innerHTML);
    },
  );
  await fc.assert(property, { seed, numRuns: 20 });
  expect([...times].filter((time) => !Number.isInteger(time)).length).toBeGreaterThan(2);
});

test.each([600, 900, 1400])('at %i px, records at rest neither overlap nor leave the picture', async (width) => {
  const property = fc.asyncProperty(
    fc.oneof(small, joins({ minLength: 35, maxLength: 50 })),
    fc.constantFrom(flowScenes, groupScenes),
    async ({ texts, settings }, scenes) => {
      const story = (await openPanel(texts, settings)).panel.story.value;
      const frameAt = framesOf(story, scenes(story.cast, { ...viewport, width }));
      for (const time of story.steps.keys()) {
        const frame = frameAt(time);
        const records = frame.sprites.filter(({ kind }) => kind === 'record');
        const overlaps = (a, b) =>
          a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
        const misplaced = records.filter(
          (a) =>
            a.x + a.width > frame.width ||
            a.y + a.height > frame.height ||
            records.some((b) => a !== b && overlaps(a, b)),
        );
        expect(misplaced.map(({ id }) => id)).toEqual([]);
      }
    },
  );
  await fc.assert(property, { seed, numRuns: 20 });
});
