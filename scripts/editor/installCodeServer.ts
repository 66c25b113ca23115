import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { CACHE } from '../paths';
import { run } from '../run';

const nodeMajor = parseInt(process.versions.node);
// Each code-server is built for one Node. 4.100.3 is VS Code 1.100, the oldest that we support.
const version = nodeMajor < 24 ? '4.100.3' : '4.139.1';

/** Installs VS Code for the browser from npm, once, and returns its entry script. */
export function installCodeServer(): string {
  if (process.platform === 'win32') {
    throw new Error('code-server does not run on Windows. Install VS Code and put `code` on the PATH.');
  }
  const folder = path.join(CACHE, `code-server-${version}-node${nodeMajor}`);
  const root = path.join(folder, 'node_modules', 'code-server');
  const finished = path.join(folder, 'installed');
  if (!existsSync(finished)) {
    console.log(`Installing code-server ${version} in ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    install(folder, path.join(root, 'lib', 'vscode'));
    writeFileSync(finished, '');
  }
  return path.join(root, 'out', 'node', 'entry.js');
}

/** code-server's own install script downloads ripgrep from outside npm, so its steps are done here. */
function install(folder: string, vscode: string): void {
  writeFileSync(path.join(folder, 'package.json'), '{ "private": true }');
  npm(folder, 'install', '--ignore-scripts', `code-server@${version}`, '@vscode/ripgrep@1.18.0');
  for (const part of [vscode, path.join(vscode, 'extensions')]) {
    npm(part, 'install', '--omit=dev', '--ignore-scripts');
  }
  if (nodeMajor < 24) {
    npm(folder, 'rebuild', 'argon2');
    npm(vscode, 'rebuild', '@vscode/spdlog', 'native-watchdog');
  }
  const { rgPath } = createRequire(path.join(folder, 'package.json'))('@vscode/ripgrep') as { rgPath: string };
  const bin = path.join(vscode, 'node_modules', '@vscode', 'ripgrep', 'bin');
  mkdirSync(bin, { recursive: true });
  copyFileSync(rgPath, path.join(bin, 'rg'));
}

function npm(cwd: string, ...args: string[]): void {
  // With Node's own headers at hand, node-gyp downloads none.
  const prefix = path.resolve(process.execPath, '..', '..');
  const headers = existsSync(path.join(prefix, 'include', 'node')) ? { npm_config_nodedir: prefix } : {};
  run('npm', [...args, '--loglevel=error'], { cwd, env: { ...process.env, ...headers } });
}
