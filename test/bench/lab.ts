// Times the marking of a class's answers, and of one answer as it is typed in a real VS Code.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Workbench } from '../../scripts/editor/workbench';
import { ROOT } from '../../scripts/paths';
import { replaceText } from '../editor/typing';
import { answerTo, labExercise, LABS } from '../lab/answers';
import { folder, median } from './measure';

const LAB = 'lab-5-empty-keys';
/** The extension waits this long after a keystroke. */
const TYPING_PAUSE_MS = 150;
const exercise = await labExercise(LAB);

function markClass(): number[] {
  const answers = path.join(folder, 'class');
  const kinds = [{}, { keepsLeft: false }, { key: 'cells[0]' }, { value: '{ cells }' }, { skips: 'nothing.here' }];
  mkdirSync(answers);
  for (let n = 0; n < 100; n++)
    writeFileSync(path.join(answers, `${n}.js`), answerTo(exercise, kinds[n % kinds.length]));
  const command = [path.join(ROOT, 'dist', 'cli.js'), 'check', path.join(LABS, LAB, `${LAB}.join.json`), answers];
  return Array.from({ length: 5 }, () => {
    const start = performance.now();
    const { stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
    if (!stderr.includes('80 of 100')) throw new Error(stderr);
    return performance.now() - start;
  });
}

/** Each keystroke turns the answer from right to wrong, or back. */
async function typeAnswer(): Promise<number[]> {
  const workbench = await Workbench.open();
  try {
    const { page } = workbench;
    await workbench.command('Cogroup: Start Lab');
    await workbench.pick('Lab 5. Empty keys');
    const verdict = workbench.panel.locator('.lab-verdict');
    await verdict.getByText('groups correct').waitFor();
    await replaceText(page, `${answerTo(exercise, { keepsLeft: 'keeps === 1' })}const keeps = 1`);
    await verdict.getByText('Every group').waitFor();

    const times = [];
    for (let n = 0; n < 21; n++) {
      await delay(500);
      const drawn = verdict.evaluate(async (element) => {
        const before = element.querySelector('strong').textContent;
        while (element.querySelector('strong').textContent === before) await new Promise(requestAnimationFrame);
        return Date.now();
      });
      const typed = Date.now();
      await page.keyboard.press(n % 2 === 0 ? '0' : 'Backspace');
      times.push((await drawn) - typed - TYPING_PAUSE_MS);
    }
    return times;
  } finally {
    await workbench.close();
  }
}

const row = (what: string, times: number[], budget: number) => ({
  what,
  n: times.length,
  'median ms': Math.round(median(times)),
  'worst ms': Math.round(Math.max(...times)),
  budget,
});

console.table([
  row('A hundred answers', markClass(), 10_000),
  row('From a keystroke’s pause to the marks', await typeAnswer(), 300),
]);
rmSync(folder, { recursive: true });
