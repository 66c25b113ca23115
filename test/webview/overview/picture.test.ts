import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reportingRun } from '../../../src/app/reporting';
import { MOST_TILES } from '../../../src/engine/results/overview';
import { JOIN_TYPES } from '../../../src/join/joinTypes';
import { takeSnapshot } from '../../../src/join/run/snapshot';
import { snapshotRun } from '../../../src/join/run/snapshotRun';
import { pictureOf } from '../../../webview/overview/picture';
import { headline } from '../../../webview/overview/picture/headline';
import { blend } from '../../../webview/overview/picture/marks';
import { trafficOf } from '../../../webview/overview/picture/traffic';
import { CRAMPED, describeJoin, runTexts } from '../../engine/joining';
import { measure, viewport } from '../support';
import { counted, expectToScale, marksOf, scaleOf, textsOf, total } from './support';

async function runOf(keys, reducers, plan?) {
  const { left, right } = textsOf(keys);
  const inputs = { left: { path: 'left.csv', header: true }, right: { path: 'right.csv', header: true } };
  return reportingRun(await runTexts(left, right, { ...inputs, reducers }, plan), expect.unreachable);
}

const subjectOf = async (run, type, span?) => ({
  summary: await run.summary(),
  traffic: trafficOf(await run.overview(span)),
  type,
  names: new Map(),
});

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** A third of the left records are one key's, and most of the right ones have no partner. */
const SKEWED = {
  left: times(6000, (n) => (n % 3 === 0 ? 'hot' : `k${n % 1000}`)),
  right: ['hot', ...times(3000, (n) => `k${n}`)],
};

test('every area is its share of an independent count, under each type', async () => {
  const key = fc.oneof(fc.constantFrom('', 'a', '甲'), fc.nat(40).map(String));
  const side = fc.array(key, { maxLength: 150, size: 'max' });
  const room = fc.constantFrom(viewport, { width: 390, height: 250, measure });
  const property = fc.asyncProperty(
    side,
    side,
    fc.constantFrom(1, 4, 200),
    room,
    async (left, right, reducers, view) => {
      const keys = { left, right };
      const run = await runOf(keys, reducers, CRAMPED);
      for (const type of JOIN_TYPES) {
        const [picture, counts] = [pictureOf(await subjectOf(run, type), view), counted(keys, type)];
        expectToScale(picture, counts, view);
        const scale = scaleOf(picture, counts);
        const across = picture.spots.find(({ id }) => id.startsWith('lane')).width;
        const records = (box) => (box.width * box.height) / across / scale;
        const blocks = marksOf(picture, /^(tile|rest)/);
        const ofRight = (box) => records(box) * (box.look.includes('right') ? 1 : box.foot);
        expect(total(blocks, records)).toBeCloseTo(left.length + right.length);
        expect(total(blocks, ofRight)).toBeCloseTo(right.length);
        expect(total(marksOf(picture, /^veil/), records)).toBeCloseTo(counts.dropped);
        expect(total(marksOf(picture, /^sent left/), (band) => band.toHeight) / scale).toBeCloseTo(left.length);
        for (const spot of picture.spots.filter(({ id, leadsTo }) => id.startsWith('tile') && leadsTo.key)) {
          expect(records(spot)).toBeCloseTo([...left, ...right].filter((each) => each === spot.leadsTo.key).length);
        }
      }
    },
  );
  await fc.assert(property, { seed: 13, numRuns: 12, examples: [[[], ['a', ''], 4, viewport]] });
});

test('the tiles are the largest groups of all the segments, and the rest are counted', async () => {
  const keys = { left: times(600, (n) => times(1 + (n % 7), () => `k${n}`)).flat(), right: ['k6', 'x'] };
  const { tiles, tasks } = await (await runOf(keys, 3, { splitBytes: 4096 })).overview();
  const sizes = times(600, (n) => 1 + (n % 7) + Number(n === 6)).sort((a, b) => b - a);
  expect(tiles.map(({ left, right }) => left + right)).toEqual(sizes.slice(0, MOST_TILES));
  expect(tiles[0]).toMatchObject({ key: 'k6', kind: 'matched' });
  expect(['matched', 'leftOnly', 'rightOnly'].map((kind) => total(tasks, (lots) => lots[kind].groups))).toEqual([
    1, 599, 1,
  ]);
});

test('among 1,000 reducers a hot key has a lane to itself, and clicks lead down to any reducer’s groups', async () => {
  const run = await runOf(SKEWED, 1000);
  const subject = await subjectOf(run, 'inner');
  const { spots, marks } = pictureOf(subject, viewport);
  const [{ reducer }] = await run.groupDetails(['hot'], describeJoin(), 0);
  expect(headline(subject)).toContain(`“hot”, has 22% of the records, and they all go to reducer ${reducer}.`);
  expect(marks.filter(({ look }) => look === 'hot')).toHaveLength(1);
  const lanes = (all) => all.filter(({ id }) => id.startsWith('lane'));
  expect(lanes(spots).length).toBeLessThanOrEqual(12);
  expect(lanes(spots).map(({ leadsTo }) => leadsTo?.span)).toContainEqual({ from: reducer, to: reducer + 1 });

  const [wanted] = await run.groupDetails(['k2999'], describeJoin(), 0);
  let here = spots;
  while (lanes(here).length > 1) {
    const { span } = lanes(here).find(({ leadsTo }) => leadsTo?.span.to > wanted.reducer).leadsTo;
    here = pictureOf(await subjectOf(run, 'inner', span), viewport).spots;
  }
  expect(here.map(({ leadsTo }) => leadsTo)).toContainEqual({ key: 'k2999' });
});

test('a change of type moves what is dropped into the output, and leaves the tiles still', async () => {
  const run = await runOf(SKEWED, 1);
  const [from, to] = [await subjectOf(run, 'inner'), await subjectOf(run, 'right')].map((one) =>
    pictureOf(one, viewport),
  );
  const halfway = { marks: blend(from.marks, to.marks, 0.5) };
  const [start, middle, end] = [from, halfway, to].map((picture) => marksOf(picture, /^output .* rightOnly/)[0]);
  expect([start.isHatched, end.isHatched]).toEqual([true, false]);
  expect(start.y).toBeGreaterThan(end.y);
  expect(middle.y).toBeCloseTo((start.y + end.y) / 2);
  expect(marksOf(halfway, /^veil/).map(({ opacity }) => opacity)).toEqual([0.5]);
  expect(marksOf(halfway, /^tile/)).toMatchObject(marksOf(from, /^tile/));
});

test('while the user predicts, joins that differ only in what matches look the same', async () => {
  const concealed = async (keys) => {
    const subject = await subjectOf(await runOf(keys, 1), undefined);
    return [headline(subject), pictureOf(subject, viewport)];
  };
  const matching = await concealed({ left: ['a', 'a', 'b'], right: ['a', 'b'] });
  expect(await concealed({ left: ['a', 'a', 'a'], right: ['b', 'b'] })).toEqual(matching);
});

test('an exported page draws every record, and has no key but those of the groups that it holds', async () => {
  const snapshot = await takeSnapshot(await runOf(SKEWED, 4), describeJoin());
  const named = new Set(JSON.stringify(snapshot).match(/\b(k\d+|hot)\b/g));
  expect(named).toEqual(new Set(snapshot.groups.map(({ key }) => key)));
  const subject = await subjectOf(snapshotRun(snapshot), 'left');
  expectToScale(pictureOf(subject, viewport), counted(SKEWED, 'left'), viewport);
  expect(headline(subject)).toContain('“hot”');
});
