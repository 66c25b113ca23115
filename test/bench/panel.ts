// Times the panel in a real VS Code. Give it two data files to add them as a workload.
import { mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { createVSIX } from '@vscode/vsce';
import { choose, Workbench } from '../../scripts/editor/workbench';
import { lines } from '../lines';
import { skew, star, writeWorkload } from './workloads';

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const results = [];
const heaps = {};

function report(what, times, budget) {
  const [typical, worst] = [median(times), Math.max(...times)];
  const round = (value) => Number(value.toFixed(2));
  results.push({
    what,
    n: times.length,
    'median ms': round(typical),
    'worst ms': round(worst),
    budget,
    'median / budget': round(typical / budget),
    'worst / budget': round(worst / budget),
  });
}

/** Runs in the page. Each time is from the input to the frame in which its outcome is drawn. */
const TIMED = `async (root, { action, times }) => {
  const find = (selector) => root.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  const caption = () => find('[role=status]').textContent;
  const actions = {
    step() {
      const before = caption();
      find('[title="Next group"] vscode-button').click();
      return () => caption() !== before;
    },
    search(n) {
      const before = { list: find('[role=listbox]').textContent, caption: caption() };
      const field = find('.group-list vscode-text-field');
      field.value = String(11 + 37 * n);
      field.dispatchEvent(new Event('input'));
      // The best match is then put on stage.
      return () =>
        find('[role=listbox]').textContent !== before.list && (caption() !== before.caption || !find('[role=option]'));
    },
    searchCells(n) {
      const field = find('.group-list vscode-text-field');
      field.value = 'no such cell ' + n;
      field.dispatchEvent(new Event('input'));
      return () => find('.group-totals').textContent.startsWith('0 groups');
    },
    sort(n) {
      root.querySelectorAll('.sort-button')[n].click();
      return () => find('[aria-sort]') !== null && find('[role=grid]').ariaBusy === 'false';
    },
    page(n) {
      const shown = () => find('.grid-row')?.id;
      const before = shown();
      find('[role=grid]').scrollTop = (find('[role=grid]').scrollHeight * ((7 * n + 3) % 23)) / 23;
      return () => shown() !== undefined && shown() !== before;
    },
  };
  const taken = [];
  for (let n = 0; n < times; n++) {
    // Otherwise the drawing of the last outcome would be timed with this one.
    await new Promise((resolve) => setTimeout(resolve, 200));
    await frame();
    const start = performance.now();
    const isDone = actions[action](n);
    do await frame(); while (!isDone());
    taken.push(performance.now() - start);
  }
  return taken;
}`;

/** Runs in the page. Plays the step in which all the records cross to their reducers, and times each frame's script. */
const FRAMES = `async (root) => {
  const request = requestAnimationFrame;
  const taken = [];
  window.requestAnimationFrame = (callback) => request(async (now) => {
    const start = performance.now();
    callback(now);
    await null;
    taken.push(performance.now() - start);
  });
  root.querySelector('[title="Next step"] vscode-button').click();
  do await new Promise(request); while (root.querySelector('[type=range]').valueAsNumber < 3);
  window.requestAnimationFrame = request;
  return taken;
}`;

/** Runs in the page. From the message that a run has finished to the frame in which its whole data is drawn. */
const WHOLE_DATA = `(root) => {
  window.wholeDataDrawn = new Promise((resolve) => {
    addEventListener('message', async function onMessage({ data }) {
      if (!data?.r?.showcase) return;
      removeEventListener('message', onMessage);
      const start = performance.now();
      do await new Promise(requestAnimationFrame); while (!root.querySelector('.mark'));
      setTimeout(() => resolve(performance.now() - start));
    });
  });
}`;

// As text, because tsx adds helpers to functions that the page does not have.
const inPage = (panel, source, argument) =>
  panel.locator('.app').evaluate(new Function(`return ${source}`)(), argument);

/** From a click in a quick pick until the webview shows something. It polls, since Playwright's own waiting backs off. */
async function timeToShow(workbench, command, item, selector) {
  const { page } = workbench;
  await workbench.command(command);
  await page.locator('.quick-input-list').getByText(item, { exact: true }).hover();
  const start = performance.now();
  await page.mouse.down();
  await page.mouse.up();
  const isIn = (frame) => frame.evaluate(`document.querySelector('${selector}') !== null`).catch(() => false);
  const isShown = async () => (await Promise.all(page.frames().slice(2).map(isIn))).includes(true);
  while (!(await isShown())) await delay(10);
  const taken = performance.now() - start;
  await workbench.command('View: Close All Editor Groups');
  return taken;
}

/** In code-server any webview that follows a closed one is a second late, so an empty one is timed too. */
async function sample(workbench) {
  const ours = () => timeToShow(workbench, 'Cogroup: Open Sample', 'Orders and products', '.stage-body .sprite');
  report('sample: the window’s first', [await ours()], 1000);
  const taken = { ours: [], empty: [] };
  for (let n = 0; n < 5; n++) {
    taken.empty.push(await timeToShow(workbench, 'Probe: Webview', 'Empty', '.empty'));
    taken.ours.push(await ours());
  }
  report('sample: later ones', taken.ours, 1000);
  report('an empty webview, for comparison', taken.empty, 1000);
}

async function sixtyRecords(workbench) {
  const panel = await workbench.join('thirty-a.csv', 'thirty-b.csv');
  // It is many-to-many, so it is not guessed.
  await panel.getByText('key = key').click();
  await panel.getByRole('slider').fill('2');
  report('60 moving records: script per frame', await inPage(panel, FRAMES), 8);
  await workbench.command('View: Close All Editor Groups');
}

/** In code-server the panel shares its heap with the workbench, so only differences mean anything. */
async function heapMegabytes(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  return Math.round((await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6);
}

/** The inputs are too large to be joined unasked, so each change of reducers waits for Run. */
async function wholeData(workbench, name, left, right) {
  const panel = await workbench.join(left, right);
  const taken = [];
  for (const reducers of ['4', '16', '1']) {
    await choose(panel, 'Reducers', reducers);
    await inPage(panel, WHOLE_DATA);
    await panel.getByRole('button', { name: 'Run', exact: true }).click();
    taken.push(await inPage(panel, '() => window.wholeDataDrawn'));
  }
  report(`${name}: whole data, after the run`, taken, 200);
  await workbench.command('View: Close All Editor Groups');
}

async function paging(workbench, name, left, right) {
  const panel = await workbench.join(left, right);
  await panel.getByRole('tab', { name: 'Groups' }).click();
  const list = panel.getByRole('listbox', { name: 'Key groups' });
  const run = panel.getByRole('button', { name: 'Run', exact: true });
  await list.or(run).waitFor();
  if (await run.isVisible()) await run.click();
  await list.getByRole('option').first().waitFor({ timeout: 300_000 });
  await choose(panel, 'Order of groups', 'By size');
  await panel
    .getByRole('status')
    .getByText(/Row ([\d,]+) of \1\./)
    .waitFor();
  report(`${name}: group step`, await inPage(panel, TIMED, { action: 'step', times: 20 }), 100);
  report(`${name}: key search`, await inPage(panel, TIMED, { action: 'search', times: 20 }), 100);
  report(`${name}: search of every cell`, await inPage(panel, TIMED, { action: 'searchCells', times: 3 }), 2000);
  await panel.getByRole('tab', { name: 'Result' }).click();
  await panel.getByRole('gridcell').first().waitFor();
  report(`${name}: result page`, await inPage(panel, TIMED, { action: 'page', times: 20 }), 100);
  report(`${name}: result sort`, await inPage(panel, TIMED, { action: 'sort', times: 2 }), 15_000);
  heaps[name] = await heapMegabytes(workbench.page);
  await workbench.command('View: Close All Editor Groups');
}

const scratch = mkdtempSync(path.join(tmpdir(), 'cogroup-'));
const probe = path.join(scratch, 'probe.vsix');
await createVSIX({
  cwd: path.join(import.meta.dirname, 'hostProbe'),
  packagePath: probe,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});

const given = process.argv.slice(2, 4);
const workbench = await Workbench.open(
  {
    'any.json': '{}',
    'thirty-a.csv': `key,a\n${lines(30, (n) => `k${n % 15},left value ${n}`)}`,
    'thirty-b.csv': `key,b\n${lines(30, (n) => `k${n % 20},right value ${n}`)}`,
    // The shape of a table of airline routes, and one of airlines.
    'routes.csv': `airline,from,to,plane\n${lines(67_663, (n) => `${Math.floor(6000 * (((n * 7919) % 547) / 547) ** 2)},A${n % 997},B${n % 991},P${n % 83}`)}`,
    'airlines.csv': `airline,name,country\n${lines(6162, (n) => `${n},Airline number ${n},Country ${n % 190}`)}`,
    ...Object.fromEntries(given.map((file) => [path.basename(file), readFileSync(file)])),
  },
  { extensions: [probe] },
);
try {
  let laps = 0;
  const lap = async () => {
    await workbench.command('Probe: Lap');
    await workbench.page.getByText(`Lap ${++laps}`).waitFor();
    return Number(readFileSync(workbench.path(`../lap-${laps}`), 'utf8'));
  };
  // VS Code's JSON support starts with the first .json file opened, and is not ours to time.
  await workbench.file('any.json').click();
  await workbench.page.locator('.view-lines').waitFor();
  await delay(5000);
  await workbench.command('View: Close All Editor Groups');
  await lap();

  await sample(workbench);
  report('extension host: longest block, opening', [await lap()], 50);
  await sixtyRecords(workbench);
  await paging(workbench, 'routes', 'routes.csv', 'airlines.csv');
  if (given.length === 2) await paging(workbench, 'given files', ...given.map((file) => path.basename(file)));
  for (const [name, workload] of Object.entries({ star, skew })) {
    const files = await writeWorkload(workload(), scratch);
    for (const side of ['left', 'right']) renameSync(files[side], workbench.path(`${name}-${side}.csv`));
    await paging(workbench, name, `${name}-left.csv`, `${name}-right.csv`);
    await wholeData(workbench, name, `${name}-left.csv`, `${name}-right.csv`);
  }
  report('extension host: longest block, in use', [await lap()], 50);
} finally {
  await workbench.close();
  rmSync(scratch, { recursive: true });
}
console.table(results);
console.log('JavaScript heap of the window, in MB:', heaps);
