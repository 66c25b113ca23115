// Hadoop runs what is kept here with the user's login, so only a folder that nobody else can write is believed.
import { createHash } from 'node:crypto';
import { lstat, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { temporaryPath } from '../tables/storage/temporary';

const JARS_KEPT = 8;
const DIGEST_BYTES = 32;

const digestOf = (content: Buffer | string): Buffer => createHash('sha256').update(content).digest();

function userCaches(): string {
  const { XDG_CACHE_HOME = '', LOCALAPPDATA = '' } = process.env;
  if (path.isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  if (process.platform === 'win32' && path.isAbsolute(LOCALAPPDATA)) return LOCALAPPDATA;
  return path.join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}

async function privateFolder(): Promise<string | undefined> {
  const folder = path.join(userCaches(), 'cogroup', 'jobs');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const found = await lstat(folder);
  // Windows has no such owner or mode, and keeps a user's profile private by itself.
  const isOwn = !process.getuid || (found.uid === process.getuid() && (found.mode & 0o077) === 0);
  return found.isDirectory() && isOwn ? folder : undefined;
}

/** The jar that was built from the same `ingredients`, or else a new one. A cache that fails only costs a build. */
export async function cachedJar(ingredients: unknown, build: () => Promise<Buffer>): Promise<Buffer> {
  const folder = await privateFolder().catch(() => undefined);
  if (!folder) return build();
  const file = path.join(folder, digestOf(JSON.stringify(ingredients)).toString('hex'));
  // The jar follows its own digest, so that a damaged one is built again.
  const stored = await readFile(file).catch(() => Buffer.alloc(0));
  const kept = stored.subarray(DIGEST_BYTES);
  if (digestOf(kept).equals(stored.subarray(0, DIGEST_BYTES))) return kept;

  const jar = await build();
  await keep(file, Buffer.concat([digestOf(jar), jar])).catch(() => undefined);
  return jar;
}

async function keep(file: string, content: Buffer): Promise<void> {
  const folder = path.dirname(file);
  const draft = temporaryPath(folder);
  await writeFile(draft, content, { flag: 'wx', mode: 0o600 });
  await rename(draft, file);

  const files = (await readdir(folder)).map((name) => path.join(folder, name));
  const dated = await Promise.all(files.map(async (each) => ({ each, time: (await lstat(each)).mtimeMs })));
  for (const { each } of dated.sort((a, b) => b.time - a.time).slice(JARS_KEPT)) await rm(each);
}
