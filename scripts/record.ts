// Records the README's animation and the screenshots from the packaged extension, in a real VS Code.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { FrameLocator } from 'playwright-core';
import { Workbench } from './editor/workbench';
import { encodeGif, type GifFrame } from './gif';
import { ROOT } from './paths';
import { shop } from './shop';

const FRAMES_PER_STEP = 9;
const FRAME_MS = 70;
const REST_MS = 1100;
const TIMELINE = { name: 'Timeline' };

const workbench = await Workbench.open(
  {
    ...shop(),
    'sales.csv': 'store,amount\n004,10\n007,20\nAB,5\n12,7\n15,9\n,4\n',
    'stores.csv': 'store,city\n4,Lima\n7,Oslo\nab,Pune\n12,Rome\n15,Nice\n',
  },
  { settings: { 'breadcrumbs.enabled': false } },
);
const { page } = workbench;

/** Taken once the panel has painted what it was last told to. */
async function capture(): Promise<Buffer> {
  await page.mouse.move(0, 0);
  await workbench.panel.locator('main').focus();
  return page.locator('iframe.webview').filter({ visible: true }).screenshot();
}

async function screenshot(name: string): Promise<void> {
  writeFileSync(path.join(ROOT, 'media', 'screenshots', `${name}.png`), await capture());
}

async function seek(time: number, panel: FrameLocator = workbench.panel): Promise<void> {
  await panel.getByRole('slider', TIMELINE).fill(String(Number(time.toFixed(3))));
}

async function openLesson(title: string): Promise<void> {
  await workbench.command('View: Close All Editor Groups');
  await workbench.command('Cogroup: Open Lesson');
  await workbench.pick(title);
  await workbench.panel.getByRole('complementary').waitFor();
}

async function recordAnimation(): Promise<void> {
  await workbench.file('orders-and-products.join.json').click();
  await workbench.panel.getByRole('radio', { name: 'Left 6 rows' }).click();
  await workbench.panel.getByText('0 of 6 rows').first().waitFor();
  const steps = Number(await workbench.panel.getByRole('slider', TIMELINE).getAttribute('max'));
  const frames: GifFrame[] = [];
  for (let frame = 0; frame <= steps * FRAMES_PER_STEP; frame++) {
    await seek(frame / FRAMES_PER_STEP);
    frames.push({ png: await capture(), milliseconds: frame % FRAMES_PER_STEP === 0 ? REST_MS : FRAME_MS });
  }
  writeFileSync(path.join(ROOT, 'docs', 'join.gif'), encodeGif(frames));
  await seek(steps - 1);
  await screenshot('flow');
  await workbench.command('View: Revert and Close Editor');
}

async function recordWholeData(): Promise<void> {
  // Or the tiles' names would be caught fading in.
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await workbench.file('shop.join.json').click();
  await workbench.panel.getByText('Blue kettle').first().waitFor();
  writeFileSync(path.join(ROOT, 'docs', 'whole-data.png'), await capture());
}

try {
  mkdirSync(path.join(ROOT, 'media', 'screenshots'), { recursive: true });
  await page.setViewportSize({ width: 1400, height: 770 });
  await recordAnimation();
  await recordWholeData();

  await workbench.command('View: Close All Editor Groups');
  await (await workbench.join('sales.csv', 'stores.csv')).getByRole('tab', { name: 'Findings' }).click();
  await workbench.panel.getByText('would match as numbers').waitFor();
  await screenshot('findings');

  // The grid needs this much beside the list and the code.
  await page.setViewportSize({ width: 1620, height: 900 });
  await openLesson('3. Repeated keys multiply');
  await workbench.panel.getByRole('tab', { name: 'Groups' }).click();
  await workbench.panel.getByRole('listbox', { name: 'Key groups' }).waitFor();
  await seek(15);
  await screenshot('groups');

  await page.setViewportSize({ width: 1280, height: 720 });
  await openLesson('1. A reduce-side join, start to finish');
  await seek(13);
  await workbench.panel.getByRole('button', { name: 'Present' }).click();
  await page.locator('.statusbar').waitFor({ state: 'hidden' });
  await page.locator('.centered-layout-margin').first().waitFor({ state: 'detached' });
  await screenshot('present');
} finally {
  await workbench.close();
}
