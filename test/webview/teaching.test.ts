import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recordsHeld, takeSnapshot } from '../../src/join/run/snapshot';
import { snapshotRun } from '../../src/join/run/snapshotRun';
import { JOIN_TYPES } from '../../src/join/joinTypes';
import { openPanel, USERS_AND_LOGS } from './support';

async function playOut({ panel, idle }) {
  for (let tick = 0; panel.player.needsClock.value; tick++) {
    expect(tick).toBeLessThan(200);
    panel.player.advance(5000);
    await idle();
  }
}

test('Predict first stops before each group, and plays just that group once it is answered', async () => {
  const opened = await openPanel(USERS_AND_LOGS);
  const { panel } = opened;
  const where = () => `${panel.player.step.value.group.key} ${panel.player.step.value.beat}`;
  panel.predict(true);
  panel.player.toggle();
  await playOut(opened);
  expect(where()).toBe('u1 receive');

  panel.answer(3);
  await playOut(opened);
  expect([where(), panel.player.step.value.rowsWritten]).toEqual(['u1 row', 2]);
  await panel.player.moveByStep(1);
  panel.answer(1);
  await playOut(opened);
  expect(panel.quiz.score.value).toEqual({ right: 1, of: 2 });

  // Neither jumping to a group's end nor changing the type gets round the question.
  panel.showGroup('u3', 'end');
  await opened.idle();
  expect(where()).toBe('u3 receive');
  panel.showGroup('u1', 'end');
  panel.setType('semi');
  await opened.idle();
  expect(where()).toBe('u1 receive');
});

test('a snapshot of a small join answers as the engine does', async () => {
  const table = (letter) =>
    fc
      .array(fc.constantFrom('a', 'b', 'ab', ''), { maxLength: 7 })
      .map((keys) => `k,${letter}\n${keys.map((key, n) => `${key},${letter}${n}\n`).join('')}`);
  const questions = fc.record({
    type: fc.constantFrom(...JOIN_TYPES),
    rowKind: fc.constantFrom(undefined, 'matched', 'leftOnly', 'rightOnly'),
    list: fc.record({
      kind: fc.constantFrom(undefined, 'matched', 'manyToMany', 'keyless'),
      search: fc.constantFrom('', 'B', 'a'),
      order: fc.constantFrom('reducer', 'size'),
    }),
  });
  const property = fc.asyncProperty(table('l'), table('r'), questions, async (left, right, { type, rowKind, list }) => {
    const { engine, session } = await openPanel({ left, right }, { on: [{ left: 'k', right: 'k' }], reducers: 3 });
    const snapshot = snapshotRun(JSON.parse(JSON.stringify(await takeSnapshot(engine, session.join.value))));
    const all = { offset: 0, limit: 100 };
    const answers = async (run) => ({
      groups: (await run.groups(list, all)).items.map(({ key }) => key),
      details: await run.groupDetails(['b', 'a', ''], { type, order: 'key' }, 60),
      rows: (await run.rows({ type, order: 'key', kind: rowKind }, all)).items.map(({ cells, kind, sources }) => [
        cells,
        kind,
        sources.left?.line,
        sources.right?.line,
      ]),
    });
    expect(await answers(snapshot)).toEqual(await answers(engine));
  });
  await fc.assert(property, { seed: 20240131, numRuns: 100 });
});

test('a snapshot of a large join holds no record but those that it counts', async () => {
  const rows = (letter, count, step) =>
    Array.from({ length: count }, (_, n) => `key${step * n}x,${letter}-secret-${n}x\n`).join('');
  const { engine, session } = await openPanel({
    left: `k,a\n${rows('l', 200, 1)}`,
    right: `k,b\n${rows('r', 200, 2)}`,
  });
  const snapshot = await takeSnapshot(engine, session.join.value);
  const distinct = (pattern) => new Set(JSON.stringify(snapshot).match(pattern)).size;
  expect(recordsHeld(snapshot)).toEqual({ count: distinct(/.-secret-\d+x/g), of: 400 });
  expect(distinct(/key\d+x/g)).toBe(snapshot.groups.length);
  expect(snapshot.groups.length).toBeLessThan(7);
});
