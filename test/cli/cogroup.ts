import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { scratch, type Files } from '../tables/scratch';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export const USERS = 'user,name\n1,ana\n2,bo\n3,cy\n';
export const LOGS = 'user,event\n2,login\n1,login\n4,login\n1,logout\n';
export const INNER = 'user,name,event\n1,ana,login\n1,ana,logout\n2,bo,login\n';

/** A folder with users as `a.csv` and logs as `b.csv`, in which the built command runs. */
export function project(files: Files = {}) {
  const at = scratch({ 'a.csv': USERS, 'b.csv': LOGS, ...files });
  const run = (...args: string[]) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd: at(), encoding: 'utf8' });
    expect(stderr).not.toMatch(/^\s+at |Something went wrong/m);
    return { status, stdout, stderr };
  };
  return {
    at,
    run,
    /** The options are split at spaces. */
    join: (options = '') => run('join', 'a.csv', 'b.csv', ...options.split(' ').filter(Boolean)),
    read: (name: string) => readFileSync(at(name), 'utf8'),
    list: (folder?: string) => readdirSync(at(folder)).sort(),
  };
}
