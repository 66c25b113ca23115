import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export type Files = Record<string, string | Uint8Array>;

/** A folder that holds these files until the test ends. Returns the way to a path within it. */
export function scratch(files: Files = {}): (name?: string) => string {
  const folder = mkdtempSync(path.join(tmpdir(), 'cogroup-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const at = (name = '') => path.join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    writeFileSync(at(name), content);
  }
  return at;
}
