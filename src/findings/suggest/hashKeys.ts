import type { MatchRule } from '../../join/keys/matching';
import type { Batch } from '../../kernel/exports';
import { Kernel } from '../../kernel/kernel';
import { hashColumns } from '../../kernel/keys';
import { recordsIn } from '../../kernel/sorting';
import { NO_HASH } from './valueSketch';

/** A column, as it is compared under a rule or under none. */
export interface Reading {
  column: number;
  rule?: MatchRule;
}

function combined(first: Float64Array, second: Float64Array): Float64Array {
  const hashes = new Float64Array(first.length);
  for (let row = 0; row < hashes.length; row++) {
    const sum = 1021 * first[row]! + second[row]!;
    if (first[row] !== NO_HASH && second[row] !== NO_HASH) hashes[row] = sum - Math.floor(sum);
  }
  return hashes;
}

/** Makes a function that gives, for each key, a hash for each row of a batch. */
export function keyHasher(keys: Reading[][]): (batch: Uint8Array) => Float64Array[] {
  const readings = [...new Set(keys.flat())];
  const columns = readings.map(({ column, rule }) => ({ column, matching: { match: rule && [rule] } }));
  const places = keys.map((parts) => parts.map((part) => readings.indexOf(part)));
  return (batch) => {
    const hashes = Kernel.use((kernel) =>
      hashColumns(kernel, recordsIn(kernel, kernel.load(batch) as Batch, 0), columns),
    );
    return places.map((parts) => parts.map((place) => hashes[place]!).reduce(combined));
  };
}
