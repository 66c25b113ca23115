// What only Windows or a power cut would show, seen through a file system that records and misbehaves.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { writePartFiles, writeWholeFile } from '../../src/tables/output/outputFile';
import { scratch } from './scratch';

const system = vi.hoisted(() => ({
  calls: [] as string[],
  renameErrors: [] as string[],
  syncError: '',
  hasInodes: true,
}));

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const statSync = (file, options) => Object.assign(fs.statSync(file, options)!, system.hasInodes ? {} : { ino: 0n });
  return { ...fs, statSync };
});

vi.mock('node:fs/promises', async (original) => {
  const fs = await original<typeof import('node:fs/promises')>();
  const failIf = (code?: string) => (code ? Promise.reject(Object.assign(new Error(code), { code })) : undefined);
  return {
    ...fs,
    async open(name: string, flags: string, mode?: number) {
      const file = await fs.open(name, flags, mode);
      const sync = async () => {
        await failIf(system.syncError);
        if ((await file.stat()).isFile()) system.calls.push('sync file');
        else system.calls.push(path.basename(name).endsWith('.tmp') ? 'sync draft' : 'sync folder');
      };
      return Object.assign(file, { sync });
    },
    async rename(from: string, to: string) {
      await failIf(system.renameErrors.shift());
      system.calls.push('rename');
      await fs.rename(from, to);
    },
  };
});

beforeEach(() => void Object.assign(system, { calls: [], renameErrors: [], syncError: '', hasInodes: true }));

function inFolder() {
  const at = scratch({ 'in.csv': 'input', 'out.csv': 'earlier' });
  return {
    target: (name: string) => ({ path: at(name), replace: true, inputs: [at('in.csv')] }),
    state: () => [readdirSync(at()).sort(), readFileSync(at('out.csv'), 'utf8')],
  };
}
const holding = (text: string) => [['in.csv', 'out.csv'], text];

test('what is written is on the disk before it has its name, and then the name is', async () => {
  const { target } = inFolder();
  await writeWholeFile(target('out.csv'), 'new');
  await writePartFiles(target('parts'), [
    ['part-r-00000', 'a'],
    ['part-r-00001', 'b'],
  ]);
  expect(system.calls).toEqual([
    ...['sync file', 'rename', 'sync folder'],
    ...['sync file', 'sync file', 'sync draft', 'rename', 'sync folder'],
  ]);
});

test('a sync that fails keeps the earlier file, unless the file system has none', async () => {
  const { target, state } = inFolder();
  system.syncError = 'ENOSPC';
  await expect(writeWholeFile(target('out.csv'), 'new')).rejects.toThrow(/disk is full/);
  expect(state()).toEqual(holding('earlier'));
  system.syncError = 'EINVAL';
  await writeWholeFile(target('out.csv'), 'new');
  expect(state()).toEqual(holding('new'));
});

test('on Windows, a rename waits for a scanner to let go, and for nothing else', async () => {
  const { target, state } = inFolder();
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());
  system.renameErrors = ['EROFS'];
  await expect(writeWholeFile(target('out.csv'), 'new')).rejects.toThrow(/read-only/);
  system.renameErrors = ['EPERM', 'EBUSY', 'EACCES'];
  await writeWholeFile(target('out.csv'), 'new');
  expect(state()).toEqual(holding('new'));
});

test('where every inode is 0, an input is still told from other files', async () => {
  const { target, state } = inFolder();
  system.hasInodes = false;
  await expect(writeWholeFile(target('in.csv'), 'new')).rejects.toThrow(/is an input/);
  await writeWholeFile(target('out.csv'), 'new');
  expect(state()).toEqual(holding('new'));
});
