import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { inputsOf, type Join } from '../join/description';
import { formatSavedJoin, parseSavedJoin, withPaths } from '../join/saved/savedJoin';
import { explainFileError } from '../tables/storage/fileErrors';
import { writeWholeFile } from '../tables/output/outputFile';

/** Reads a `.join.json`, or takes its text from an editor, and makes its paths absolute. */
export async function readSavedJoin(file: string, editorText?: string): Promise<Join> {
  try {
    const text = editorText ?? new TextDecoder().decode(await readFile(file));
    return withPaths(parseSavedJoin(text, path.basename(file)), (input) => path.resolve(path.dirname(file), input));
  } catch (error) {
    throw explainFileError(error, 'cannotRead', file);
  }
}

/** The join with its paths as the `.join.json` at `file` holds them. */
export const portable = (join: Join, file: string): Join =>
  withPaths(join, (input) => path.relative(path.dirname(file), input).split(path.sep).join('/'));

export async function writeSavedJoin(file: string, join: Join): Promise<void> {
  await writeWholeFile(
    { path: file, replace: true, inputs: inputsOf(join).map((input) => input.path) },
    formatSavedJoin(portable(join, file)),
  );
}
