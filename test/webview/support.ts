import { readFileSync } from 'node:fs';
import path from 'node:path';
import { SAMPLES } from '../../scripts/paths';
import { engineService } from '../../src/server/service';
import { newJoin } from '../../src/join/description';
import { forwardRun } from '../../src/protocol';
import { Panel } from '../../webview/state/panel';
import { EditorSession } from '../../webview/state/session';
import { createView } from '../../webview/state/view';

export const measure = (text) => 7 * text.length;
export const viewport = { width: 1100, height: 560, measure };

const sample = (file) => readFileSync(path.join(SAMPLES, 'users-and-logs', file), 'utf8');
export const USERS_AND_LOGS = { left: sample('users.csv'), right: sample('logs.csv') };

/** The panel's state on the real engine, with no VS Code between them. `texts` can be edited afterwards. */
export async function openPanel(texts, settings = {}) {
  const engine = engineService({ progress() {} });
  const unsaved = () => ({ 'left.csv': texts.left, 'right.csv': texts.right, ...texts.others });
  const calls = new Set();
  const starts = [];
  const changes = [];
  const editor = {
    ...forwardRun(() => engine),
    ready: async () => ({
      ...newJoin({ path: 'left.csv', header: true }, { path: 'right.csv', header: true }),
      ...settings,
    }),
    preview: (job) => engine.preview(job, unsaved()),
    start: (job, areUnchanged) => (starts.push(job), engine.start(job, unsaved(), {}, areUnchanged)),
    countSteps: (chain, areUnchanged) => engine.countSteps(chain, unsaved(), {}, areUnchanged),
    joinChanged: (join) => void changes.push(join),
    cancelJob: () => engine.cancelJob(),
  };
  for (const [name, method] of Object.entries(editor)) {
    editor[name] = (...args) => {
      const call = Promise.resolve().then(() => method(...args));
      calls.add(call);
      return call.finally(() => calls.delete(call));
    };
  }

  /** Resolves when nothing more is being asked of the engine. */
  const idle = async () => {
    do {
      await Promise.allSettled(calls);
      await new Promise(setImmediate);
    } while (calls.size > 0);
  };

  const session = new EditorSession(editor);
  const panel = new Panel(editor, session, createView(), {
    prefersReducedMotion: () => false,
    present: async () => {},
  });
  await session.open();
  await idle();
  return { panel, session, editor, engine, idle, starts, changes };
}
