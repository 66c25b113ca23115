// Whether an output would land on an input or on another output, under whatever names and links.
import { realpathSync, statSync } from 'node:fs';
import { readlink, realpath } from 'node:fs/promises';
import path from 'node:path';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import { errorCode, explainFileError } from '../storage/fileErrors';
import { inFolder, listFiles, PART_FILE, wouldBeListed } from '../storage/listing';

async function followLinks(file: string): Promise<string> {
  try {
    return await realpath(file);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' || file === '') throw error;
  }
  const folder = await realpath(path.dirname(file));
  const place = path.join(folder, path.basename(file));
  const link = await readlink(place).catch(() => undefined);
  if (link === undefined) return place;
  return followLinks(path.isAbsolute(link) ? link : inFolder(folder, link));
}

/** Where writing to a name would write, even through a link to a file that is not there yet. */
export const destinationOf = (output: string): Promise<string> =>
  followLinks(output).catch((error: unknown) => {
    throw explainFileError(error, 'cannotWrite', output);
  });

/** Tells files apart. An input may be an editor's text with no file behind it. */
function identityOf(file: string): string | undefined {
  try {
    const { dev, ino } = statSync(file, { bigint: true });
    // Some of Windows' network and cloud drives give every file the number 0.
    return ino === 0n ? realpathSync.native(file) : `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** The parts that may be known by names outside their folder. Looking at all of thousands would be slow. */
async function partsOf(inputs: string[], which: 'linked' | 'all'): Promise<Set<unknown>> {
  // An input that cannot be listed is reported when it is opened.
  const lists = await Promise.all(inputs.map((input) => listFiles(input).catch(() => undefined)));
  const files = lists.flatMap((list) => list ?? []).filter(({ mayBeLink }) => which === 'all' || mayBeLink);
  return new Set(files.map((file) => identityOf(file.path)));
}

const hasHardLinks = (file: string): boolean => {
  const found = statSync(file, { throwIfNoEntry: false });
  return !!found?.isFile() && found.nlink > 1;
};

export async function refuseInputs(outputs: string[], inputs: string[]): Promise<void> {
  const named = new Set<unknown>(inputs.flatMap((input) => identityOf(input) ?? []));
  const existing = outputs.filter((file) => identityOf(file) !== undefined);
  const parts = await partsOf(existing.length > 0 ? inputs : [], existing.some(hasHardLinks) ? 'all' : 'linked');
  for (const file of outputs) {
    const destination = await destinationOf(file);
    const isInInput = (await Promise.all(inputs.map((input) => wouldBeListed(input, destination)))).includes(true);
    const identity = identityOf(file);
    if (identity !== undefined && (named.has(identity) || isInInput || parts.has(identity))) {
      throw new JoinError(message('outputIsInput', { file }));
    }
    // It would be read with the folder the next time.
    if (isInInput) throw new JoinError(message('outputInInput', { file }));
  }
}

/** Whether one output would be written over another, or over one of the parts in `partsFolder`. */
export async function overlap(files: string[], partsFolder?: string): Promise<boolean> {
  // Windows and macOS take two names that differ only in case for one file, and macOS also two forms of an accent.
  const folded = (file: string): string => file.normalize('NFC').toLowerCase();
  const folder = partsFolder === undefined ? undefined : folded(await destinationOf(partsFolder));
  const places = await Promise.all(files.map(destinationOf));
  const isPart = (place: string) => folded(path.dirname(place)) === folder && PART_FILE.test(path.basename(place));
  return new Set([folder, ...places.map(folded)]).size <= places.length || places.some(isPart);
}
