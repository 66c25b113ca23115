import { readerOf, type KeyColumn } from '../../join/keys/keying';
import { keyFromParts, NO_KEY, type Key } from '../../join/keys/keys';
import { EXAMPLES_PER_FINDING } from '../../join/problem';
import type { Kernel } from '../../kernel/kernel';
import { readRecord } from '../../kernel/sorting';
import { STRAY } from '../../kernel/table';
import type { Loaded } from './intake';

/** Records that a mapper knows to have no partner, without any shuffle. */
export interface Strays {
  /** Those with a key that the other side lacks, and those with none. */
  alone: number;
  keyless: number;
  /** The first few of each kind. Lines count from their split's start. */
  examples: { key: Key; row: number; line: number }[];
}

export const noStrays = (): Strays => ({ alone: 0, keyless: 0, examples: [] });

/** Adds those among some records, which `verdicts` marks as `STRAY` does. Returns how many they are. */
export function noteStrays(
  strays: Strays,
  kernel: Kernel,
  { records, firstRow }: Loaded,
  verdicts: Int32Array,
  keying: KeyColumn[],
): number {
  const before = strays.alone + strays.keyless;
  for (let n = 0; n < verdicts.length; n++) {
    if (verdicts[n]! >= 0) continue;
    const earlier = verdicts[n] === STRAY.alone ? strays.alone++ : strays.keyless++;
    if (earlier >= EXAMPLES_PER_FINDING) continue;
    const { reader } = readRecord(kernel, records, n);
    const cells = reader.cells();
    const key = keyFromParts(keying.map((part) => readerOf(part)(cells[part.column] ?? '')));
    strays.examples.push({ key, row: firstRow + n, line: reader.line });
  }
  return strays.alone + strays.keyless - before;
}

/** Adds those of a later split. */
export function addStrays(all: Strays, { alone, keyless, examples }: Strays, rowsBefore: number): void {
  for (const example of examples) {
    const earlier = example.key === NO_KEY ? all.keyless++ : all.alone++;
    if (earlier < EXAMPLES_PER_FINDING) all.examples.push({ ...example, row: rowsBefore + example.row });
  }
  const unnamed = examples.filter(({ key }) => key === NO_KEY).length;
  all.keyless += keyless - unnamed;
  all.alone += alone - (examples.length - unnamed);
}
