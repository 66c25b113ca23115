import path from 'node:path';
import type { Input } from '../join/description';
import { firstBytes } from './byteSource';
import { storedOnDisk, unpacked } from './inputFiles';
import { TextSource } from './text';

const PREVIEW_BYTES = 1024 * 1024;
const PREVIEW_LINE_LENGTH = 200;

/**
 * Some lines of a text input under its stated encoding, with U+FFFD for bad bytes, so that encodings can be compared.
 * They are the first line and the first ones beyond ASCII, since the rest look alike in all of them.
 */
export async function previewLines(input: Input, count = 5, part?: string): Promise<string[]> {
  const files = await unpacked((await storedOnDisk(path.basename(input.path), input.path)).files);
  const file = files.find((candidate) => candidate.part === part) ?? files[0];
  if (!file) return [];
  const { encoding } = await TextSource.open(file, 'left', input.encoding);
  const text = new TextDecoder(encoding).decode(await firstBytes(file, PREVIEW_BYTES), { stream: true });
  const [first, ...rest] = text.split(/[\r\n]+/).filter((line) => line !== '');
  const telling = rest.filter((line) => /\P{ASCII}/u.test(line));
  return [first ?? '', ...(telling.length > 0 ? telling : rest)]
    .slice(0, count)
    .map((line) => line.slice(0, PREVIEW_LINE_LENGTH));
}
