import { expect, test } from 'vitest';
import { jobOf } from '../../src/join/description';
import { snapshotOfSteps } from '../../src/extension/snapshots';
import { engineService } from '../../src/server/service';
import { PageSession } from '../../webview/state/pageSession';
import { Panel } from '../../webview/state/panel';
import { createView } from '../../webview/state/view';
import { copyOfLesson } from '../lessons';

test('an exported chain has every step, each with its own rows and notes', async () => {
  const join = await copyOfLesson('12-three-tables');
  const runOf = async (step) => {
    const engine = engineService({ progress() {} });
    await engine.start(jobOf(step), {});
    return engine;
  };
  const snapshot = await snapshotOfSteps(join, { step: 1, keys: [] }, await runOf(join), runOf);
  const session = new PageSession(JSON.parse(JSON.stringify(snapshot)));
  const panel = new Panel(session.run, session, createView(), { prefersReducedMotion: () => true });
  const flow = () => panel.steps.all.value.map(({ counts }) => counts?.after);
  const rowsTold = () => panel.story.value?.steps.filter(({ row }) => row).length;
  const stepsOfNotes = () => [...new Set(panel.shown.value.join.notes.map(({ step }) => step))];

  await expect.poll(rowsTold).toBe(2);
  expect([flow(), stepsOfNotes()]).toEqual([[2, 3], [1]]);
  panel.setType('anti');
  expect(flow()).toEqual([1, undefined]);

  await panel.steps.show(1);
  await expect.poll(rowsTold).toBe(3);
  expect([flow(), stepsOfNotes()]).toEqual([[2, 3], [2]]);
});
