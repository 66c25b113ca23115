import { readlinkSync } from 'node:fs';
import { lstat, readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import { hashKey } from '../../join/keys/keys';
import { errorCode } from './fileErrors';

const NAME = /^\.cogroup-([0-9a-f]+)-(\d+)-[0-9a-f]+\.tmp$/;

/** Stands for where a process id has its meaning. Other machines and containers may share the folder. */
function processSpace(): string {
  let namespace = '';
  try {
    namespace = readlinkSync('/proc/self/ns/pid');
  } catch {
    // Only Linux has them.
  }
  const bytes = Buffer.from(`${hostname()} ${process.platform} ${namespace}`);
  return (hashKey(bytes, 0, bytes.length) >>> 0).toString(16);
}

/** A name in `folder` that says which process it belongs to. Create it exclusively, since it can be guessed. */
export function temporaryPath(folder: string): string {
  const unique = Math.floor(Math.random() * 2 ** 48).toString(16);
  return path.join(folder, `.cogroup-${processSpace()}-${process.pid}-${unique}.tmp`);
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

/** Removes what this user's killed runs left in a folder. Whatever is in doubt, or will not go, stays. */
export async function sweep(folder: string): Promise<void> {
  const here = processSpace();
  for (const name of await readdir(folder).catch(() => [])) {
    const [, space, pid] = NAME.exec(name) ?? [];
    if (space !== here || !hasEnded(Number(pid))) continue;
    const leftover = path.join(folder, name);
    const found = await lstat(leftover).catch(() => undefined);
    if (!found || found.uid !== (process.getuid?.() ?? found.uid)) continue;
    await rm(leftover, { recursive: true }).catch(() => undefined);
  }
}
