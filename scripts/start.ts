import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { startCodeServer } from './editor/codeServer';
import { CACHE, ROOT, SAMPLES, VSIX } from './paths';
import { run } from './run';

// A copy, so that trying things out leaves the checkout clean. Earlier edits to it are kept.
const samples = path.join(CACHE, 'samples');
cpSync(SAMPLES, samples, { recursive: true, force: false });

if (which.sync('code', { nothrow: true })) {
  run('code', ['--new-window', `--extensionDevelopmentPath=${ROOT}`, samples]);
} else {
  const profile = path.join(CACHE, 'profile');
  const settings = path.join(profile, 'data', 'User', 'settings.json');
  if (!existsSync(settings)) {
    mkdirSync(path.dirname(settings), { recursive: true });
    writeFileSync(settings, JSON.stringify({ 'workbench.startupEditor': 'none' }));
  }
  const password = randomBytes(9).toString('base64url');
  const server = await startCodeServer({ profile, install: [VSIX], password });
  console.log(
    `\nOpen ${server.origin}/?folder=${encodeURIComponent(samples)}\nPassword: ${password}\nPress Ctrl+C to stop.`,
  );
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.stop());
}

console.log('Open a .join.json file, or right-click a data file and choose Join with….');
