import { readerOf, type KeyColumn } from '../join/keys/keying';
import { escapePart } from '../join/keys/keys';
import { wordReader, type MatchRule } from '../join/keys/matching';
import type { Handle, Keys, Records } from './exports';
import type { Kernel } from './kernel';
import { countOf } from './sorting';
import { packTexts } from './texts';

/** As in assembly/keys.ts. */
const RULE_BITS: Partial<Record<MatchRule, number>> = { exact: 1, number: 2, case: 4, loose: 16, nulls: 32 };
const FOR_THE_HOST = 8;

type Part = Omit<KeyColumn, 'side'>;

/** Gives each record's sort key, for one list of records after another. A kernel has one at a time. */
export function keyMaker(kernel: Kernel, keying: Part[]): (records: Records) => Keys {
  const parts = loadParts(kernel, keying, keying.length > 1);
  return (records) => kernel.exports.keysOf(records, parts);
}

export const keysOf = (kernel: Kernel, records: Records, keying: Part[]): Keys => keyMaker(kernel, keying)(records);

/** For each column, a hash of each record's value, between 0 and 1, or 0 where it is no key. */
export function hashColumns(kernel: Kernel, records: Records, columns: Part[]): Float64Array[] {
  const count = countOf(kernel, records);
  if (count === 0) return columns.map(() => new Float64Array());
  const { buffer, byteOffset } = kernel.view(kernel.exports.hashColumns(records, loadParts(kernel, columns, false)));
  return columns.map((_, n) => new Float64Array(buffer, byteOffset + 8 * n * count, count).slice());
}

/** The kernel leaves to `readerOf` only the cells that need Unicode's tables, a calendar or the user's pairs. */
function loadParts(kernel: Kernel, keying: Part[], areOneKey: boolean): Handle {
  const readers = keying.map(readerOf);
  kernel.host.comparedPart = (part, text, length) => {
    const compared = readers[part]!(kernel.viewAt(text, length).toString());
    const key = areOneKey ? escapePart(compared) : compared;
    return kernel.make(Buffer.byteLength(key), (target) => target.write(key));
  };
  const parts = keying.flatMap((part) => {
    const { match = [], nulls = [] } = part.matching;
    const rules = match.reduce(
      (bits, rule) => bits | (RULE_BITS[rule] ?? FOR_THE_HOST),
      part.aliases ? FOR_THE_HOST : 0,
    );
    const words = nulls.map(wordReader(match, part.dayOrder));
    return [part.column, rules, kernel.load(packTexts(words))];
  });
  return kernel.load(Uint32Array.from(parts));
}
