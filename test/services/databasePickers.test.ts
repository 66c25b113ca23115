import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { controls, textOf, useEditor } from '../editor/support';
import { usePostgres } from './postgres';
import { PASSWORD } from './support';

const db = usePostgres();
const editor = useEditor({ 'people.csv': 'id,name\n1,ana\n2,bo\n3,cy\n', 'shop.sqlite': '' }, { fresh: true });

async function answer({ page }, question, text) {
  await page.locator('.quick-input-widget').getByText(question).first().waitFor();
  await page.locator('.quick-input-box input').fill(text);
  await page.keyboard.press('Enter');
}

async function savedAs(workbench, name) {
  const { press } = controls(workbench.panel);
  await press('More actions');
  await press('Save join…');
  const saved = await workbench.saveAs(name);
  await expect.poll(() => existsSync(saved)).toBe(true);
  await workbench.command('View: Close All Editor Groups');
  return textOf(saved)();
}

test('three tables of a SQLite file are picked, joined by their foreign keys, and saved', async () => {
  const { workbench } = editor;
  execFileSync('sqlite3', [
    workbench.path('shop.sqlite'),
    `CREATE TABLE cities (id INTEGER PRIMARY KEY, city TEXT); INSERT INTO cities VALUES (1, 'Oslo'), (2, 'Lima');
     CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, home REFERENCES cities);
     INSERT INTO customers VALUES (1, 'ana', 2), (2, 'bo', NULL), (3, 'cy', 1);
     CREATE TABLE orders (id INTEGER PRIMARY KEY, buyer REFERENCES customers, item TEXT);
     INSERT INTO orders VALUES (1, 2, 'tea'), (2, 1, 'jam'), (3, 1, 'ink'), (4, 3, 'oil')`,
  ]);
  const { hasType, press } = controls(workbench.panel);
  await workbench.rightClick('shop.sqlite');
  await answer(workbench, 'customers', 'orders');
  await workbench.page.getByPlaceholder(/orders/).waitFor();
  await workbench.pick('customers');
  await hasType('Inner 4 rows');
  await press('Add a table');
  await workbench.pick('cities');
  await hasType('Inner 3 rows');
  const saved = await savedAs(workbench, 'shop.join.json');
  expect([...saved.matchAll(/"table": "(\w+)"/g)].map(([, table]) => table)).toEqual(['orders', 'customers', 'cities']);
});

test('a PostgreSQL table is picked, and its connection is remembered', async () => {
  const { workbench } = editor;
  await db.sql(`CREATE TABLE visits (id int, page text); INSERT INTO visits VALUES (1, '/'), (1, NULL), (9, '/x')`);
  const connection = `postgres://reader@127.0.0.1:${db.port}/shop`;
  await workbench.rightClick('people.csv');
  await workbench.pick('PostgreSQL table…');
  await answer(workbench, 'for verified TLS', connection);
  await answer(workbench, 'secret storage', 'wrong');
  await answer(workbench, 'The server refused the last one.', PASSWORD);
  await workbench.pick('visits');
  await controls(workbench.panel).hasType('Inner 2 rows');
  expect(JSON.parse(await savedAs(workbench, 'visits.join.json')).right).toEqual({
    path: `${connection}/public.visits`,
  });

  await workbench.rightClick('people.csv');
  await workbench.pick('PostgreSQL table…');
  await workbench.pick(connection);
  await workbench.pick('visits');
  await controls(workbench.panel).hasType('Inner 2 rows');
});
