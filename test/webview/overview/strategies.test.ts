import { expect, onTestFinished, test } from 'vitest';
import { JOIN_TYPES } from '../../../src/join/joinTypes';
import { pictureOf } from '../../../webview/overview/picture';
import { headline } from '../../../webview/overview/picture/headline';
import { openPanel, viewport } from '../support';
import { counted, expectToScale, marksOf, scaleOf, textsOf, total } from './support';

// A hot key on each side, records with no key on both, and many that miss.
const KEYS = {
  left: Array.from({ length: 400 }, (_, n) => (n % 4 === 0 ? 'hot' : n % 25 === 1 ? '' : `k${n % 150}`)),
  right: ['hot', 'hot', '', '', '', ...Array(41).fill('k2'), ...Array.from({ length: 30 }, (_, n) => `k${7 * n}`)],
};

async function open(settings) {
  const on = [{ left: 'id', right: 'id' }];
  const { panel, idle, engine } = await openPanel(textsOf(KEYS), { on, reducers: 4, mappers: 3, ...settings });
  onTestFinished(() => engine.close());
  const under = async (type) => {
    panel.setType(type);
    await idle();
    return panel.wholeData.subject.value;
  };
  return { panel, under, idle };
}

test.each(['map-side', 'bloom', 'salted'])('%s is drawn as the engine ran it, under each type', async (strategy) => {
  const { under } = await open({ strategy, bloomBits: 64 });
  for (const type of JOIN_TYPES.filter((each) => strategy !== 'map-side' || each !== 'full')) {
    const subject = await under(type);
    const [picture, counts] = [pictureOf(subject, viewport), counted(KEYS, type)];
    expectToScale(picture, counts, viewport);

    const { report } = subject.traffic;
    const scale = scaleOf(picture, counts);
    const arriving = (id) => total(marksOf(picture, id), ({ toHeight }) => toHeight) / scale;
    expect(arriving(/^copied/)).toBeCloseTo(report.copiedRecords);
    expect(arriving(/^sent .* ruled out/)).toBeCloseTo(report.filter?.ruledOut ?? 0);
    for (const [n, task] of (report.held ? report.mappers : report.reducers).entries()) {
      const taken = task.records.left + task.records.right + (report.held?.records ?? 0);
      expect(arriving(new RegExp(`^(sent|copied) .* ${n}-`))).toBeCloseTo(taken);
      const part = picture.spots.find(({ lines }) => lines[0] === task.part);
      expect(Number.parseInt(part?.lines[1] ?? '0')).toBe(task.rows);
    }
  }
});

test('a reducer of a salted join shows its share of a key that belongs to another', async () => {
  const { panel, under, idle } = await open({ strategy: 'salted' });
  expect(headline(await under('inner'))).toMatch(/^2 hot keys are each dealt over several reducers\./);
  for (const from of [0, 1, 2, 3]) {
    panel.wholeData.trail = [{ from, to: from + 1 }];
    await idle();
    const shares = pictureOf(panel.wholeData.subject.value, viewport).spots.filter(({ lines }) => lines[0] === 'hot');
    expect(shares.map(({ lines }) => lines.at(-1))).toEqual(['50 rows in an inner join']);
  }
});

test('a full map-side join gives the reason in place of a picture', async () => {
  const { panel, under } = await open({ strategy: 'map-side' });
  expect(await under('full')).toBeUndefined();
  expect(panel.wholeData.refused.value.message.id).toBe('mapSideCannotBeFull');
});
