import { expect, test } from 'vitest';
import { written } from '../../src/join/chain';
import { inputsOf } from '../../src/join/description';
import { engineService } from '../../src/server/service';
import { openPanel } from '../webview/support';
import { SHOP } from './shop';

async function openShop(settings = {}) {
  const texts = { left: SHOP['lines.csv'], right: SHOP['orders.csv'], others: { ...SHOP } };
  const opened = await openPanel(texts, settings);
  const { panel, session, editor, idle } = opened;
  const add = async (path, on) => {
    editor.pickAddition = async () => ({ path, header: true });
    await session.addTable();
    if (on) session.edit({ on });
    await idle();
  };
  const flow = () => panel.steps.all.value.map(({ counts, problem }) => problem?.message.id ?? counts?.after);
  return { ...opened, texts, add, flow };
}

const BUYER = [{ left: 'customer', right: 'id' }];
const ORDER = [{ left: 'order', right: 'order' }];

test('a table is added with a suggested key, and every step is counted', async () => {
  const { panel, session, add, flow, changes } = await openShop();
  await add('customers.csv');
  expect(session.join.value.on).toEqual(BUYER);
  await add('refunds.csv');
  expect(flow()).toEqual([3, 2, 4]);
  expect(panel.shown.value.summary.findings[0]).toMatchObject({ kind: 'fan-out', count: 2 });
  // A guess is settled once another step builds on it.
  expect(written(changes.at(-1))).toMatchObject({ on: ORDER, then: [{ on: BUYER }, { on: [] }] });
});

test('a change runs that step and those after it, and an edited input runs them all', async () => {
  const { panel, session, texts, add, flow, idle } = await openShop();
  await add('customers.csv');
  await add('refunds.csv', ORDER);
  // Only a step that is run again can see this.
  texts.left += 'o2,jug,red\n';
  await panel.steps.show(1);
  await idle();
  panel.setType('left');
  await idle();
  expect(flow()).toEqual([3, 3, 5]);
  expect(panel.shown.value.summary.tables.right.name).toBe('customers.csv');
  session.runner.inputsEdited();
  await idle();
  expect(flow()).toEqual([4, 4, 6]);
});

test('a later step that fails is marked, and leaves the earlier ones on show', async () => {
  const { panel, session, add, flow, idle } = await openShop();
  await add('customers.csv');
  await panel.steps.show(0);
  await idle();
  panel.setType('semi');
  await idle();
  expect(flow()).toEqual([3, 'unknownColumn']);
  expect(session.status.value.kind).toBe('ready');
  await panel.steps.show(1);
  await idle();
  expect(flow()).toEqual([3, 'unknownColumn']);
  expect(panel.problem.value.step).toEqual({ index: 1, input: 'customers.csv' });
  await session.removeStep();
  await idle();
  expect(flow()).toEqual([]);
  expect(session.join.value).toMatchObject({ type: 'semi', on: ORDER });
});

test('columns that were chosen and renamed are kept when a table is added, and while another step is on show', async () => {
  const select = [
    { side: 'right', column: 'customer', as: 'buyer' },
    { side: 'left', column: 'item' },
  ];
  const { panel, add, idle } = await openShop({ on: ORDER, select });
  await add('customers.csv');
  const names = () => panel.shown.value.columns.map(({ name }) => name);
  expect(names()).toEqual(['buyer', 'item', 'name']);
  await panel.steps.show(0);
  await idle();
  expect(names()).toEqual(['order', 'item', 'name', 'customer']);
  await panel.steps.show(1);
  await idle();
  expect(names()).toEqual(['buyer', 'item', 'name']);
});

test('tables in any order are proposed from the one that refers to the others, with their keys', async () => {
  const rows = (count, row) => Array.from({ length: count }, (_, n) => `${row(n + 1)}\n`).join('');
  const texts = {
    'artists.csv': `artist_id,name\n${rows(9, (n) => `${n},Band ${n}`)}`,
    'sales.csv': `sale_id,track_id,price\n${rows(60, (n) => `${n},${((7 * n) % 50) + 1},0.99`)}`,
    'albums.csv': `album_id,artist_id,title\n${rows(20, (n) => `${n},${(n % 9) + 1},Album ${n}`)}`,
    'tracks.csv': `track_id,album_id,song\n${rows(200, (n) => `${n},${(n % 20) + 1},Song ${n}`)}`,
  };
  const inputs = Object.keys(texts).map((path) => ({ path }));
  const join = await engineService({ progress() {} }).proposeChain(inputs, texts);
  expect(inputsOf(join).map(({ path }) => path)).toEqual(['sales.csv', 'tracks.csv', 'albums.csv', 'artists.csv']);
  const { on, then } = written(join);
  expect([on, ...then.map((step) => step.on)].flat()).toEqual(
    ['track_id', 'album_id', 'artist_id'].map((name) => ({ left: name, right: name })),
  );
});
