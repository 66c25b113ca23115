import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { choose, controls, seriousAxeFindings, textOf, useEditor } from '../editor/support';
import { PASSWORD, useCluster, useMariaDb } from './support';

const db = useMariaDb();
const cluster = useCluster();
const FILES = { 'people.csv': 'id,name\n1,ana\n2,bo\n3,cy\n' };

beforeEach(() =>
  db.sql(
    `CREATE OR REPLACE TABLE visits (id INT, page TEXT);
     INSERT INTO visits VALUES (1, '/'), (1, NULL), (2, ''), (9, '/x');
     CREATE OR REPLACE VIEW endless AS SELECT seq AS id FROM seq_1_to_30000`,
  ),
);

async function answer({ page }, question, text) {
  await page.locator('.quick-input-widget').getByText(question).first().waitFor();
  await page.locator('.quick-input-box input').fill(text);
  await page.keyboard.press('Enter');
}

async function more(panel, action) {
  const { press } = controls(panel);
  await press('More actions');
  await press(action);
}

describe('a trusted workspace', () => {
  const machineSettings = {};
  beforeAll(() => void (machineSettings['cogroup.hadoopHome'] = cluster.home));
  const editor = useEditor(FILES, { machineSettings, fresh: true });

  test('picks a MySQL table, remembers its connection, and keeps the password out of every file', async () => {
    const { workbench } = editor;
    const { panel } = workbench;
    const connection = `mysql://reader@127.0.0.1:${db.port}`;
    await workbench.rightClick('people.csv');
    await workbench.pick('MySQL table…');
    await answer(workbench, 'with /database if you like', connection);
    await answer(workbench, 'secret storage', 'wrong');
    await answer(workbench, 'The server refused the last one.', PASSWORD);
    await workbench.pick('visits');
    await controls(panel).hasType('Inner 3 rows');
    await controls(panel).tab('Result');
    await expect
      .poll(async () => (await controls(panel).cells()).map((row) => row.slice(-3)))
      .toEqual([
        ['1', 'ana', '/'],
        ['1', 'ana', 'NULL'],
        ['2', 'bo', ''],
      ]);

    await db.sql(`INSERT INTO visits VALUES (3, '/new')`);
    await more(panel, 'Read the inputs again');
    await controls(panel).hasType('Inner 4 rows');
    await more(panel, 'Save join…');
    const saved = await workbench.saveAs('visits.join.json');
    await expect.poll(() => existsSync(saved)).toBe(true);
    expect(JSON.parse(textOf(saved)()).right).toEqual({ path: `${connection}/shop/visits` });

    await workbench.command('View: Close All Editor Groups');
    await workbench.rightClick('people.csv');
    await workbench.pick('MySQL table…');
    await workbench.pick(connection);
    await workbench.pick('visits');
    await controls(panel).hasType('Inner 4 rows');

    const profile = workbench.path('..');
    const files = readdirSync(profile, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    expect(files.filter((file) => readFileSync(path.join(file.parentPath, file.name)).includes('s3cr'))).toEqual([]);
  });

  test('waits to be told before it reads a view of unknown size', async () => {
    const { workbench } = editor;
    await workbench.rightClick('people.csv');
    await workbench.pick('MySQL table…');
    await answer(workbench, 'with /database if you like', `mysql://reader@127.0.0.1:${db.port}`);
    await answer(workbench, 'secret storage', PASSWORD);
    await workbench.pick('endless');
    await workbench.panel.getByText('The server cannot say how large this is.').waitFor();
    await controls(workbench.panel).press('Run');
    await controls(workbench.panel).hasType('Right 30,000 rows');
  });

  test('runs two files on YARN, shows the job, and brings the result back', async () => {
    const { workbench } = editor;
    const panel = await workbench.join('users.csv', 'logs.csv');
    const { press, type } = controls(panel);
    await type('Left');
    await press('Save result');
    const here = await workbench.saveAs('here.csv');
    await workbench.page.getByRole('tab', { name: 'here.csv' }).waitFor();

    await more(panel, 'Run on Hadoop…');
    await press('Run on Hadoop');
    const there = await workbench.saveAs('there.csv');
    await panel.getByText(/^application_\d+_\d+$/).waitFor({ timeout: 90_000 });
    await panel.getByText(/^The left join wrote \d+ rows\.$/).waitFor({ timeout: 120_000 });
    await panel.getByRole('row', { name: /^REDUCE_OUTPUT_RECORDS \d+/ }).waitFor();
    expect(textOf(there)()).toBe(textOf(here)());
    expect(await seriousAxeFindings(panel)).toEqual([]);
  });

  test('opens a file in HDFS for Hadoop alone, cancels its job, runs it again, and exports it', async () => {
    const { workbench } = editor;
    const { panel } = workbench;
    const { press } = controls(panel);
    await cluster.fs('-rm', '-r', '-f', '/joined', '/logs.csv');
    await cluster.fs('-put', workbench.path('logs.csv'), '/logs.csv');
    await workbench.rightClick('users.csv');
    await workbench.pick('File or folder in HDFS…');
    await answer(workbench, 'such as hdfs:///data/orders', 'hdfs:///logs.csv');
    await panel.getByText('read in place').waitFor({ timeout: 60_000 });
    expect(await panel.getByRole('tab').allInnerTexts()).toEqual(['Hadoop']);

    await choose(panel, 'Reducers', '128');
    await choose(panel, 'Result', 'Stays in HDFS');
    await panel.getByRole('textbox', { name: 'New folder' }).fill('hdfs:///joined');
    await press('Run on Hadoop');
    const application = await panel.getByText(/^application_\d+_\d+$/).innerText({ timeout: 90_000 });
    await press('Cancel');
    await panel.getByText('Cancelled. No result was written.').waitFor({ timeout: 60_000 });
    expect(await cluster.yarn('application', '-status', application)).toMatch(/Final-State : KILLED/);
    expect(await cluster.fs('-ls', '-C', '/')).not.toMatch(/joined|cogroup/);

    await choose(panel, 'Strategy', 'Map-side');
    await press('Run on Hadoop');
    await panel.getByText('The inner join wrote 4 rows to hdfs:///joined.').waitFor({ timeout: 120_000 });
    await panel.getByText('A map-side join ran: every mapper held logs.csv').waitFor();
    await controls(panel).hasType('Full 7 rows');

    await press('Export Hadoop Job…');
    const project = await workbench.saveAs('job');
    await workbench.page.getByRole('tab', { name: 'README.md' }).waitFor({ timeout: 60_000 });
    expect(textOf(path.join(project, 'join.properties'))()).toMatch(
      /^strategy=map-side\nreducers=128$[^]*^right\.path=hdfs:\/\/\/logs\.csv$/m,
    );
  });
});

describe('an untrusted workspace', () => {
  // Before the window opens, since its explorer misses a file that is written while its watcher starts.
  const files = { ...FILES };
  beforeAll(() => {
    const on = [{ left: 'id', right: 'id' }];
    const join = { version: 1, left: { path: 'people.csv' }, right: { path: db.table('visits') }, on };
    files['a.join.json'] = JSON.stringify(join);
  });
  const editor = useEditor(files, { untrusted: true, fresh: true });
  const NOT_TRUSTED = 'This workspace is not trusted';
  const connections = async () => (await db.sql(`SHOW GLOBAL STATUS LIKE 'Connections'`))[0].Value;

  test('files are joined, but neither Hadoop nor a saved join’s server is reached', async () => {
    const { workbench } = editor;
    const before = await connections();
    const panel = await workbench.join('users.csv', 'logs.csv');
    await panel.getByRole('radio', { name: /^Inner \d+ rows/ }).waitFor();
    await more(panel, 'Run on Hadoop…');
    await controls(panel).press('Run on Hadoop');
    await panel.getByText(NOT_TRUSTED).waitFor();
    await workbench.command('View: Close All Editor Groups');
    await expect.poll(() => workbench.page.locator('iframe.webview').count()).toBe(0);

    await workbench.file('a.join.json').click();
    await panel.getByText(NOT_TRUSTED).waitFor();
    await controls(panel).button('Manage workspace trust').waitFor();
    expect(await connections()).toBe(before);
  });
});
