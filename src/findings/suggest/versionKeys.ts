import { partnersOf } from '../../join/diff/sharedColumns';
import type { KeyCandidate, Preview } from '../../join/inputs/preview';
import { both, type Both } from '../../join/sides';
import type { Table } from '../../tables/table';
import { suggestKeys } from './keySuggestions';
import type { ScanOptions } from './scanTable';

/** Keys that pair within this share of as many rows as the best are as good. */
const NEAR_ENOUGH = 0.05;

/**
 * Keys for a diff: the same columns in both versions, in which no value repeats. A table often has several, such as an
 * id and an address. Whichever pairs the most rows has changed least, and of those, keys tend to stand first.
 */
export async function suggestForVersions(
  sources: Both<Table>,
  options: ScanOptions,
): Promise<Pick<Preview, 'candidates' | 'guess'>> {
  const tables = both((side) => sources[side].info);
  const partners = partnersOf({ tables, keyColumns: both(() => []) });
  const placeOf = (name: string): number => tables.left.columns.indexOf(name);
  const suggested = await suggestKeys({ ...sources, left: { ...sources.left, isSameAsOther: false } }, options);
  const candidates = suggested.filter(
    ({ on, isUnique }) =>
      isUnique.left &&
      isUnique.right &&
      on.every(({ left, right }) => partners.get(placeOf(left)) === tables.right.columns.indexOf(right)),
  );

  const reach = ({ matchRate }: KeyCandidate): number => (matchRate.left + matchRate.right) / 2;
  const sound = candidates.filter((candidate) => !candidate.doubt && reach(candidate) > 0);
  const furthest = Math.max(...sound.map(reach));
  const [guess] = sound
    .filter((candidate) => reach(candidate) >= furthest - NEAR_ENOUGH)
    .sort((a, b) => a.on.length - b.on.length || placeOf(a.on[0]!.left) - placeOf(b.on[0]!.left));
  return { candidates, guess };
}
