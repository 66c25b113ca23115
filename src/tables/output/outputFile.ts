import type { BigIntStats } from 'node:fs';
import { access, appendFile, chmod, constants, mkdir, readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import { errorCode, explainFileError } from '../storage/fileErrors';
import { inFolder, PART_FILE } from '../storage/listing';
import { sweep, temporaryPath } from '../storage/temporary';
import { renamePatiently, syncFiles, syncFolder } from './durable';
import { destinationOf, refuseInputs } from './overlap';
import { writeContent, type Content } from './writeContent';

export interface Target {
  path: string;
  /** Whether an earlier file of this name may be replaced. */
  replace: boolean;
  /** Never replaced, under any name or link. */
  inputs: string[];
}

/** More of one of a folder's files. A file's pieces come one after another. */
export type Piece = [file: string, content: Uint8Array | string];

/** Hadoop's name for what a mapper or a reducer wrote. */
export const partName = (task: 'm' | 'r', n: number): string => `part-${task}-${String(n).padStart(5, '0')}`;

async function statIfExists(file: string): Promise<BigIntStats | undefined> {
  try {
    return await stat(file, { bigint: true });
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw explainFileError(error, 'cannotWrite', file);
  }
}

async function checkParent(output: string): Promise<void> {
  await access(path.dirname(await destinationOf(output)), constants.W_OK).catch((error: unknown) => {
    throw explainFileError(error, 'cannotWrite', output);
  });
}

export async function checkFileTarget({ path: file, replace, inputs }: Target): Promise<void> {
  await refuseInputs([file], inputs);
  const existing = await statIfExists(file);
  if (!existing) return checkParent(file);
  if (!existing.isFile()) throw new JoinError(message('notAFile', { file }));
  if (!replace) throw new JoinError(message('outputExists', { file }));
}

export async function checkFolderTarget({ path: folder, replace, inputs }: Target): Promise<void> {
  await refuseInputs([folder], inputs);
  const existing = await statIfExists(folder);
  if (!existing) return checkParent(folder);
  const entries = existing.isDirectory() ? await readdir(folder, { withFileTypes: true }) : undefined;
  if (!entries?.every((entry) => entry.isFile() && PART_FILE.test(entry.name))) {
    throw new JoinError(message('notAPartsFolder', { file: folder }));
  }
  await refuseInputs(
    entries.map(({ name }) => inFolder(folder, name)),
    inputs,
  );
  if (!replace) throw new JoinError(message('outputExists', { file: folder }));
}

/**
 * Builds the output under a hidden name beside the real one, so that it appears whole or not at all.
 * That holds through a power cut too, since `build` syncs the draft before it renames it.
 */
async function withDraft(
  output: string,
  build: (draft: string, final: string, mode?: number) => Promise<void>,
): Promise<void> {
  const existing = await statIfExists(output);
  const final = await destinationOf(output);
  await sweep(path.dirname(final));
  const draft = temporaryPath(path.dirname(final));
  try {
    await build(draft, final, existing && Number(existing.mode) & 0o777);
    await syncFolder(path.dirname(final));
  } catch (error) {
    await rm(draft, { recursive: true, force: true }).catch(() => undefined);
    throw explainFileError(error, 'cannotWrite', output);
  }
}

export async function writeWholeFile(target: Target, content: Content): Promise<void> {
  await checkFileTarget(target);
  await withDraft(target.path, async (draft, final, mode) => {
    // Syncing needs leave to write, which the earlier file may not have given.
    await writeContent(draft, content, mode === undefined ? undefined : mode | 0o600);
    await syncFiles([draft]);
    if (mode !== undefined) await chmod(draft, mode);
    // Writing may have taken long enough for the name to be taken.
    await checkFileTarget(target);
    await renamePatiently(draft, final);
  });
}

type PartFile = [name: string, content: Content];

/** Writes some part files and then `_SUCCESS`, as Hadoop does. */
export async function writePartFiles(
  target: Target,
  parts: AsyncIterable<PartFile> | Iterable<PartFile>,
): Promise<void> {
  await checkFolderTarget(target);
  await withDraft(target.path, async (draft, final, mode) => {
    await mkdir(draft, { mode });
    const files: string[] = [];
    for await (const [name, content] of parts) {
      files.push(path.join(draft, name));
      await writeContent(files.at(-1)!, content);
    }
    await writeContent(path.join(draft, '_SUCCESS'), '');
    await syncFiles(files);
    await syncFolder(draft);
    await checkFolderTarget(target);
    // No system renames a folder onto a full one, so the earlier one steps aside first.
    const earlier = `${draft}.earlier`;
    if (mode !== undefined) await renamePatiently(final, earlier);
    await renamePatiently(draft, final).catch(async (error: unknown) => {
      if (mode !== undefined) await renamePatiently(earlier, final);
      throw error;
    });
    await rm(earlier, { recursive: true, force: true, maxRetries: 5 });
  });
}

export async function checkNewFolder(folder: string, inputs: string[]): Promise<void> {
  await refuseInputs([folder], inputs);
  if (await statIfExists(folder)) throw new JoinError(message('folderExists', { file: folder }));
  await checkParent(folder);
}

/** Writes a folder where nothing is yet. */
export async function writeNewFolder(folder: string, inputs: string[], pieces: AsyncIterable<Piece>): Promise<void> {
  await checkNewFolder(folder, inputs);
  await withDraft(folder, async (draft, final) => {
    await mkdir(draft);
    const files = new Set<string>();
    for await (const [name, content] of pieces) {
      const file = path.join(draft, name);
      await mkdir(path.dirname(file), { recursive: true });
      await appendFile(file, content);
      files.add(file);
    }
    await syncFiles([...files]);
    for (const inner of new Set([draft, ...[...files].map((file) => path.dirname(file))])) await syncFolder(inner);
    await checkNewFolder(folder, inputs);
    await renamePatiently(draft, final);
  });
}
