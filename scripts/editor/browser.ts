import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import which from 'which';
import { ROOT } from '../paths';
import { run } from '../run';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];

/** The one that CHROME_PATH names, else one on the PATH, else Playwright's own download. */
export function browserPath(): string {
  const installed = process.env.CHROME_PATH ?? NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (installed) return installed;
  if (!existsSync(chromium.executablePath())) {
    run(process.execPath, [
      path.join(ROOT, 'node_modules', 'playwright-core', 'cli.js'),
      'install',
      'chromium',
      '--no-shell',
    ]);
  }
  return chromium.executablePath();
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: browserPath(),
    args: ['--disable-background-networking', '--disable-component-update', '--disable-quic'],
    ignoreDefaultArgs: ['--hide-scrollbars'],
  });
}
