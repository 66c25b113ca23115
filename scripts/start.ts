import { randomBytes } from 'node:crypto';
import { cpSync } from 'node:fs';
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
  const password = randomBytes(9).toString('base64url');
  const server = await startCodeServer({ profile: path.join(CACHE, 'profile'), install: [VSIX], password });
  console.log(
    `\nOpen ${server.origin}/?folder=${encodeURIComponent(samples)}\nPassword: ${password}\nPress Ctrl+C to stop.`,
  );
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.stop());
}
