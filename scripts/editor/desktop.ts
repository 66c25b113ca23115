import path from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { CACHE } from '../paths';

/** Desktop VS Code needs a screen and a download. COGROUP_TEST_HOST overrules the guess. */
export function canRunDesktop(): boolean {
  const { COGROUP_TEST_HOST: host, DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (host) return host === 'desktop';
  return process.platform !== 'linux' || Boolean(DISPLAY ?? WAYLAND_DISPLAY);
}

export const downloadDesktop = (): Promise<string> =>
  downloadAndUnzipVSCode({ version: '1.100.3', cachePath: path.join(CACHE, 'desktop') });
