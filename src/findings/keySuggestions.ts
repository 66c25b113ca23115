import { both, opposite, SIDES, type Both, type Side } from '../join/description';
import { comparedText, NO_KEY, type Key } from '../join/keys';
import type { KeyCandidate } from '../join/preview';
import type { Table } from '../tables/table';

const MAX_CANDIDATES = 6;
/** Pairs grow as the square of this. */
const MAX_COLUMNS = 256;

interface Profile {
  /** The column's name in small letters and digits, or empty when its file has no header. */
  name: string;
  /** The file's name, likewise, without a plural ending. */
  entity: string;
  counts: Map<Key, number>;
  rows: number;
  /** The share of rows that have a value of their own. */
  uniqueness: number;
  /** It counts 1, 2, 3, …, as a row number or a surrogate key does. */
  isCounter: boolean;
  /** How much of its range its whole numbers fill: the chance that an unrelated number is among them. */
  density: number;
}

const squash = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function profile({ info, sample }: Table, column: number): Profile {
  const values = sample.map((row) => comparedText(row[column] ?? null)).filter((value) => value !== NO_KEY);
  const counts = new Map<Key, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const numbers = [...counts.keys()].map(Number).filter(Number.isInteger);
  const span = numbers.length === counts.size ? Math.max(...numbers) - Math.min(...numbers) + 1 : Infinity;
  return {
    name: info.hasHeader ? squash(info.columns[column]!) : '',
    entity: squash(info.name.replace(/^.*[\\/]|\..*$/g, '')).replace(/(ies|es|s|y|e)$/, ''),
    counts,
    rows: sample.length,
    uniqueness: counts.size / Math.max(1, sample.length),
    isCounter: values.length > 1 && values.every((value, row) => Number(value) === Number(values[0]) + row),
    density: counts.size > 0 ? counts.size / span : 0,
  };
}

/** `customer_id` refers to the `id` of `customers.csv`. */
const refersTo = (from: Profile, to: Profile): boolean =>
  to.entity.length > 1 &&
  to.name !== '' &&
  from.name !== to.name &&
  from.name.startsWith(to.entity) &&
  from.name.endsWith(to.name);

function nameAffinity({ left, right }: Both<Profile>): number {
  if (!left.name || !right.name) return 0;
  if (refersTo(left, right) || refersTo(right, left)) return 1;
  if (left.name === right.name) return 0.8;
  return left.name.endsWith(right.name) || right.name.endsWith(left.name) ? 0.5 : 0;
}

function judge(pair: Both<Profile>): Omit<KeyCandidate, 'on'> {
  const fewer: Side = pair.left.counts.size <= pair.right.counts.size ? 'left' : 'right';
  const shared = [...pair[fewer].counts.keys()].filter((value) => pair[opposite(fewer)].counts.has(value));
  const matchRate = both(
    (side) => shared.reduce((sum, value) => sum + pair[side].counts.get(value)!, 0) / Math.max(1, pair[side].rows),
  );
  const affinity = nameAffinity(pair);

  const containment = shared.length / Math.max(1, pair[fewer].counts.size);
  const uniqueness = Math.max(pair.left.uniqueness, pair.right.uniqueness);
  // A few shared values, or small numbers found in a run of numbers, may be chance.
  const evidence = shared.length / (shared.length + 1 + 4 * pair[opposite(fewer)].density * (1 - affinity));
  const coincidence = SIDES.every((side) => pair[side].isCounter) ? 0.6 : 1;
  const overlap = containment ** 2 * Math.max(matchRate.left, matchRate.right) * evidence;
  return { matchRate, score: (overlap * (1 + affinity) + 0.2 * affinity) * (0.2 + 0.8 * uniqueness) * coincidence };
}

/** Ranks column pairs by their names, shared values and uniqueness, from the tables' samples. */
export function suggestKeys(tables: Both<Table>): KeyCandidate[] {
  const names = both((side) => tables[side].info.columns.slice(0, MAX_COLUMNS));
  const profiles = both((side) => names[side].map((_, column) => profile(tables[side], column)));
  return profiles.left
    .flatMap((left, leftIndex) =>
      profiles.right.map((right, rightIndex) => ({
        on: [{ left: names.left[leftIndex]!, right: names.right[rightIndex]! }],
        ...judge({ left, right }),
      })),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_CANDIDATES);
}

/** The best candidate, when it is good enough, and far enough ahead, to use without asking. */
export function clearBest([best, second]: KeyCandidate[]): KeyCandidate | undefined {
  return best && best.score >= 0.3 && (second?.score ?? 0) < 0.75 * best.score ? best : undefined;
}
