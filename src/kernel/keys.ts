import { readerOf, type KeyColumn } from '../join/keys/keying';
import { escapePart } from '../join/keys/keys';
import { wordReader, type MatchRule } from '../join/keys/matching';
import type { Keys, Records } from './exports';
import type { Kernel } from './kernel';
import { packTexts } from './texts';

/** As in assembly/keys.ts. */
const RULE_BITS: Partial<Record<MatchRule, number>> = { exact: 1, number: 2, case: 4, loose: 16, nulls: 32 };
const FOR_THE_HOST = 8;

/** Each record's sort key. The kernel leaves to `readerOf` only the cells that need Unicode's tables, a calendar or the user's pairs. */
export function keysOf(kernel: Kernel, records: Records, keying: KeyColumn[]): Keys {
  const readers = keying.map(readerOf);
  kernel.host.comparedPart = (part, text, length) => {
    const compared = readers[part]!(kernel.viewAt(text, length).toString());
    const key = keying.length > 1 ? escapePart(compared) : compared;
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
  return kernel.exports.keysOf(records, kernel.load(Uint32Array.from(parts)));
}
