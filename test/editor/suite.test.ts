import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../scripts/editor/browser';
import { startCodeServer } from '../../scripts/editor/codeServer';
import { canRunDesktop, downloadDesktop } from '../../scripts/editor/desktop';
import { ROOT, SAMPLES } from '../../scripts/paths';

// Inside the extension's folder, so that VS Code gives the suite the extension's own API object.
const suite = path.join(ROOT, '.vscode-test', 'suite.cjs');

async function onDesktop(profile, workspace) {
  await runTests({
    vscodeExecutablePath: await downloadDesktop(),
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: suite,
    launchArgs: [workspace, '--user-data-dir', profile, '--disable-extensions'],
  });
}

async function inCodeServer(profile, workspace) {
  const server = await startCodeServer({ profile });
  onTestFinished(() => server.stop());
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const remote = (file) => `vscode-remote://${new URL(server.origin).host}${file}`;
  const payload = JSON.stringify(
    Object.entries({ extensionDevelopmentPath: remote(ROOT), extensionTestsPath: remote(suite) }),
  );
  let exit;
  const exited = new Promise((resolve) => (exit = resolve));
  await page.exposeFunction('codeAutomationLog', () => {});
  await page.exposeFunction('codeAutomationExit', exit);
  await page.goto(`${server.origin}/?${new URLSearchParams({ folder: workspace, payload })}`);
  expect(await exited).toBe(0);
}

const [host, runSuite] = canRunDesktop() ? ['desktop VS Code', onDesktop] : ['code-server', inCodeServer];

test(`the extension host’s suite passes in ${host}`, { timeout: 600_000 }, async () => {
  const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'cogroup-')));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  const workspace = path.join(scratch, 'data');
  cpSync(path.join(SAMPLES, 'users-and-logs'), workspace, { recursive: true });
  await build({
    entryPoints: [path.join(import.meta.dirname, 'suite', 'index.ts')],
    outfile: suite,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });

  await runSuite(path.join(scratch, 'profile'), workspace);

  const results = Object.entries(JSON.parse(readFileSync(path.join(workspace, 'results.json'), 'utf8')));
  expect(results).not.toEqual([]);
  expect(results.filter(([, outcome]) => outcome !== 'passed')).toEqual([]);
});
