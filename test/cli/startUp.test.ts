import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cacheIn } from '../../src/cli/compiled';
import { scratch } from '../tables/scratch';
import { CLI } from './cogroup';

const DIST = path.dirname(CLI);

test('the build leaves bytecode for its own Node', () => {
  expect(existsSync(cacheIn(DIST))).toBe(true);
});

test.each(['no bytecode', 'bytecode that V8 refuses'])(
  'a CSV join needs no late library, and runs with %s',
  (state) => {
    const at = scratch({ 'a.csv': 'id,a\n1,x\n', 'b.csv': 'id,b\n1,y\n' });
    for (const file of ['cli.js', 'command.js', 'package.json']) cpSync(path.join(DIST, file), at(file));
    if (state !== 'no bytecode') writeFileSync(cacheIn(at()), 'from another version');
    const args = ['cli.js', 'join', 'a.csv', 'b.csv', '--on', 'id'];
    expect(spawnSync(process.execPath, args, { cwd: at(), encoding: 'utf8' }).stdout).toBe('id,a,b\n1,x,y\n');
  },
);
