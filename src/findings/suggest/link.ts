import { both, opposite, SIDES, type Both, type Side } from '../../join/sides';
import type { Basis, KeyProspects } from '../../join/inputs/preview';
import type { Profile } from './columnProfile';
import type { Reading } from './hashKeys';
import type { Measure } from './measureKeys';
import type { NameEvidence } from './nameEvidence';

/** A column this unique needs no second part. */
export const NEARLY_UNIQUE = 0.9;
/** Whole numbers that fill this much of their range will hold many that have nothing to do with them. */
const DENSE = 0.1;
/** Numbers that chance would have put in this many gaps of a run, and that fall in next to none, refer to it. */
const GAPS_AVOIDED = 100;
const WEAKEST_FIRST: Basis[] = ['start', 'sample', 'all'];

/** One table's half of a possible key. */
export interface End extends Measure, Profile {
  parts: Reading[];
}

/** A possible key, and how well it does. */
export interface Link extends Both<End>, KeyProspects {
  affinity: number;
  /** How far the values agree, beyond chance. */
  overlap: number;
  uniqueness: number;
  score: number;
}

/** The share of rows that have a value of their own. */
export const uniquenessOf = ({ distinct, rows }: End): number => Math.round(distinct) / Math.max(1, rows);

/** The chance that an unrelated number within its range is among its values. */
const densityOf = ({ distinct, range }: End): number => (range ? Math.min(1, distinct / range.span) : 0);

/** How one end's values fare at the other. */
function meet({ values }: End, { timesFound }: End) {
  const met = { values: 0, rows: 0, pairs: 0, repeatsOnBoth: false };
  for (const { number, count, weight } of values) {
    const found = timesFound[number]!;
    if (found === 0) continue;
    met.values += weight;
    met.rows += weight * count;
    met.pairs += weight * count * found;
    met.repeatsOnBoth ||= count > 1 && found > 1;
  }
  return met;
}

/** Small numbers are found in any run from 1. It takes a name, or a close fit, to show that they refer to it. */
function mayBeChance(pair: Both<End>, shared: number, names: NameEvidence): boolean {
  const unique = both((side) => uniquenessOf(pair[side]));
  const lead = unique.left - unique.right || pair.left.distinct - pair.right.distinct;
  const side: Side = lead > 0 ? 'left' : 'right';
  const { range, distinct } = pair[side];
  if (!range || range.least > Math.max(1, range.span / 10) || densityOf(pair[side]) < DENSE) return false;
  if (pair.left.isCounter && pair.right.isCounter) return !names.areOfOneThing;
  if (names.affinity > 0) return false;
  if (names.isQuantity) return true;
  const referring = pair[opposite(side)];
  const avoidsGaps = shared >= 0.98 * referring.distinct && shared * (1 - densityOf(pair[side])) >= GAPS_AVOIDED;
  const coversMost = unique[opposite(side)] < 1 && shared >= distinct / 2;
  return !avoidsGaps && !coversMost;
}

export function link(pair: Both<End>, names: NameEvidence): Link {
  const { affinity } = names;
  const met = both((side) => meet(pair[side], pair[opposite(side)]));
  const unique = both((side) => uniquenessOf(pair[side]));
  // The fewer values a side has, the more of them its sample holds.
  const fewer: Side = pair.left.distinct <= pair.right.distinct ? 'left' : 'right';
  const shared = met[fewer].values;
  const matchRate = both((side) => Math.min(1, Math.max(met[side].rows, shared) / Math.max(1, pair[side].rows)));
  const containment = shared / Math.max(1, pair[fewer].distinct);
  const uniqueness = Math.max(unique.left, unique.right);
  // A few shared values, or small numbers found in a run of numbers, may be chance.
  const evidence = shared / (shared + 1 + 4 * densityOf(pair[opposite(fewer)]) * (1 - affinity));
  // The side whose values repeat is the one that refers to the other, so its rows should find partners.
  const bestRate = Math.max(matchRate.left, matchRate.right);
  const referring = SIDES.find((side) => unique[side] < Math.min(NEARLY_UNIQUE, uniqueness));
  const overlap = containment * (0.3 * bestRate + 0.7 * (referring ? matchRate[referring] : bestRate)) * evidence;
  // Where only the tops of the tables were read, the names have to speak.
  const byName = (shared > 0 ? 0.35 : 0.2) * affinity;
  const isChance = mayBeChance(pair, shared, names);
  const score = (overlap * (1 + affinity) + byName) * (uniqueness === 1 ? 1 : 0.2 + 0.55 * uniqueness);
  return {
    ...pair,
    affinity,
    overlap,
    uniqueness,
    matchRate,
    rows: Math.round(met[fewer].pairs),
    basis: WEAKEST_FIRST.find((basis) => SIDES.some((side) => pair[side].basis === basis))!,
    doubt: SIDES.some((side) => met[side].repeatsOnBoth) ? 'many-to-many' : isChance ? 'chance' : undefined,
    score: isChance ? score / 4 : score,
  };
}
