import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../scripts/paths';
import { pageHtml } from '../../src/app/page';
import { connect } from '../../src/join/channel';
import { engineService } from '../../src/server/service';

const read = (...file) => readFileSync(path.join(ROOT, ...file), 'utf8');

/**
 * The built panel in a browser, on the real engine, with no VS Code between them. It opens in a fraction of the time.
 * `editor` has any of the extension's methods that the test needs.
 */
export async function openInBrowser(browser, join, options = {}) {
  const { width = 1280, height = 720, theme = 'dark', language = 'en', editor = {} } = options;
  const page = await browser.newPage({ viewport: { width, height }, reducedMotion: options.reducedMotion });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));

  const engine = engineService(
    { progress: (progress) => panel.progress.asEvent(progress) },
    { workerScript: path.join(ROOT, 'dist', 'worker.js') },
  );
  let receive;
  const panel = connect(
    {
      ...engine,
      ready: () => join,
      preview: (job) => engine.preview(job, {}),
      start: (job, areInputsUnchanged) => engine.start(job, {}, {}, areInputsUnchanged),
      countSteps: (chain, areInputsUnchanged) => engine.countSteps(chain, {}, {}, areInputsUnchanged),
      joinChanged() {},
      present() {},
      ...editor,
    },
    {
      // The page may close while an answer is on its way.
      post: (packet) => page.evaluate((json) => postMessage(JSON.parse(json)), JSON.stringify(packet)).catch(() => {}),
      on: (listener) => (receive = listener),
    },
  );
  await page.exposeFunction('toEditor', (json) => void receive(JSON.parse(json)));

  const host = `
    document.body.classList.add('vscode-${theme}');
    acquireVsCodeApi = () => ({ postMessage: (packet) => toEditor(JSON.stringify(packet)), getState() {}, setState() {} });`;
  await page.setContent(
    pageHtml(language, (nonce) => ({
      head: `<style nonce="${nonce}">${read('dist/webview/panel.css')}${read('media/styles/handout.css')}</style>`,
      body: `<script nonce="${nonce}">${host}${read('dist/webview/panel.js')}</script>`,
    })),
  );
  return { page, panel, engine, errors, close: () => Promise.all([page.close(), engine.close()]) };
}
