import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Language } from '../messages';

/** The translations of a lesson's data: for each file name, column or cell, its text in other languages. */
const WORDS = 'words.json';
type Words = Record<string, Partial<Record<Language, string>>>;

/** The fields of a saved join that name its files, their columns and their cells. */
const NAMES_DATA = ['path', 'left', 'right', 'column', 'key', 'nulls', 'ignore'];

/** The folders in a folder of lessons, in the order of the numbers that their names begin with. */
export async function lessonFolders(root: string): Promise<string[]> {
  const names = (await readdir(root)).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  return names.map((name) => path.join(root, name));
}

export const joinFileOf = (folder: string): string => `${path.basename(folder)}.join.json`;

/** The text of a lesson's files, by name, with its data in this language. */
export async function lessonFiles(folder: string, language: Language): Promise<Map<string, string>> {
  const read = async (name: string) => [name, await readFile(path.join(folder, name), 'utf8')] as const;
  const files = new Map(await Promise.all((await readdir(folder)).map(read)));
  const words = new Map(Object.entries(JSON.parse(files.get(WORDS) ?? '{}') as Words));
  files.delete(WORDS);
  if (![...words.values()].some((word) => word[language])) return files;

  const translate = (text: string): string => words.get(text)?.[language] ?? text;
  return new Map(
    [...files].map(([name, text]) => {
      if (name.endsWith('.join.json')) return [name, translateJoin(text, translate)];
      return [translate(name), name.endsWith('.csv') ? text.replace(/[^,\r\n]+/g, translate) : text];
    }),
  );
}

function translateJoin(json: string, translate: (text: string) => string): string {
  const inValue = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(inValue);
    return typeof value === 'string' ? translate(value) : value;
  };
  const join: unknown = JSON.parse(json, (field, value: unknown) =>
    NAMES_DATA.includes(field) ? inValue(value) : value,
  );
  return `${JSON.stringify(join, undefined, 2)}\n`;
}
