import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { LESSONS } from '../scripts/paths';
import { joinFileOf, lessonFiles, lessonFolders } from '../src/app/lessonFiles';
import { readSavedJoin } from '../src/app/savedJoinFile';

/** The name of every lesson's folder. */
export const lessonNames = (await lessonFolders(LESSONS)).map((folder) => path.basename(folder));

/** A lesson's join, over a copy of its files as someone with this language gets them. */
export async function copyOfLesson(name, language = 'en') {
  const scratch = mkdtempSync(path.join(tmpdir(), 'cogroup-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const copy = path.join(scratch, name);
  mkdirSync(copy);
  for (const [file, text] of await lessonFiles(path.join(LESSONS, name), language))
    writeFileSync(path.join(copy, file), text);
  return readSavedJoin(path.join(copy, joinFileOf(copy)));
}
