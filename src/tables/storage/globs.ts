import { existsSync, type Dirent } from 'node:fs';
import path from 'node:path';

export interface Glob {
  /** Where the search starts. It is taken as it stands, whatever characters its name has. */
  folder: string;
  /** With `/` between folders. */
  pattern: string;
}

/** Nothing if the input has no wildcards, or if a file has that very name. */
export function globOf(input: string, system = path, exists: (file: string) => boolean = existsSync): Glob | undefined {
  if (!/[*?[{]/.test(input) || exists(input)) return undefined;
  let folder = system.dirname(input);
  while (!exists(folder) && folder !== system.dirname(folder)) folder = system.dirname(folder);
  const pattern = system.relative(folder, input).split(system.sep).join('/');
  return /[*?[{]/.test(pattern) ? { folder, pattern } : undefined;
}

async function search({ folder, pattern }: Glob, fs?: object): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  // To the library these make groups and negations, and to a shell they are part of `sales (1).csv`.
  const literal = pattern.replace(/[()|]|^!/g, '\\$&');
  const caseSensitiveMatch = process.platform !== 'win32';
  return glob(literal, { cwd: folder, onlyFiles: false, expandDirectories: false, caseSensitiveMatch, fs });
}

/** The paths below the glob's folder that match it. Those of folders end in `/`. */
export const matchesOf = (glob: Glob): Promise<string[]> => search(glob);

/** Whether a file at this path below the glob's folder would match. The search is shown a disk that holds only it. */
export async function wouldMatch(glob: Glob, names: string[]): Promise<boolean> {
  const readdir = (folder: string, _: unknown, give: (error: null, entries: Partial<Dirent>[]) => void): void => {
    const depth = path.relative(glob.folder, folder).split(path.sep).filter(Boolean).length;
    const isFile = depth === names.length - 1;
    const isOnTheWay = path.relative(path.join(glob.folder, ...names.slice(0, depth)), folder) === '';
    const entry = { name: names[depth], isFile: () => isFile, isDirectory: () => !isFile, isSymbolicLink: () => false };
    give(null, isOnTheWay && depth < names.length ? [entry] : []);
  };
  return (await search(glob, { readdir })).includes(names.join('/'));
}
