import { readerOf, type KeyColumn } from '../../join/keys/keying';
import { keyFromParts, NO_KEY, type Key } from '../../join/keys/keys';
import { EXAMPLES_PER_FINDING } from '../../join/problem';
import type { Handle } from '../../kernel/exports';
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
  verdicts: Handle,
  keying: KeyColumn[],
): number {
  const before = strays.alone + strays.keyless;
  for (const kind of ['alone', 'keyless'] as const) {
    const count = kernel.exports.countVerdicts(verdicts, STRAY[kind]);
    for (let named = 0, n = -1; named < Math.min(count, EXAMPLES_PER_FINDING - strays[kind]); named++) {
      n = kernel.signed(verdicts).indexOf(STRAY[kind], n + 1);
      const { reader } = readRecord(kernel, records, n);
      const cells = reader.cells();
      const key = keyFromParts(keying.map((part) => readerOf(part)(cells[part.column] ?? '')));
      strays.examples.push({ key, row: firstRow + n, line: reader.line });
    }
    strays[kind] += count;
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
