import { inputName } from '../join/inputs/address';
import type { Input } from '../join/description';
import { serverOf, type Server } from './servers/server';
import { firstBytes } from './storage/byteSource';
import { decoderFor } from './storage/decoder';
import { storedOnDisk, unpacked } from './storage/inputFiles';
import { TextSource } from './storage/text';

const PREVIEW_BYTES = 1024 * 1024;
const PREVIEW_LINES = 5;
const PREVIEW_LINE_LENGTH = 200;

/**
 * Some lines of a text input under its stated encoding, with U+FFFD for bad bytes, so that encodings can be compared.
 * They are the first line and the first ones beyond ASCII, since the rest look alike in all of them.
 */
export async function previewLines(input: Input, servers?: Server[]): Promise<string[]> {
  const name = inputName(input.path);
  const stored = await (serverOf(input.path, servers)?.filesOf?.(input.path, name) ?? storedOnDisk(name, input.path));
  const [file] = await unpacked(stored.files, (files) => files.length > 0, { side: 'left', input });
  if (!file) return [];
  const { encoding } = await TextSource.open(file, 'left', input.encoding);
  const decode = await decoderFor(encoding, false);
  const text = decode(await firstBytes(file, PREVIEW_BYTES));
  const [first, ...rest] = text.split(/[\r\n]+/).filter((line) => line !== '');
  const telling = rest.filter((line) => /\P{ASCII}/u.test(line));
  return [first ?? '', ...(telling.length > 0 ? telling : rest)]
    .slice(0, PREVIEW_LINES)
    .map((line) => line.slice(0, PREVIEW_LINE_LENGTH));
}
