import { both, opposite, SIDES, type Both, type Side } from '../join/description';
import { NO_KEY, type Key } from '../join/keys';
import type { KeyCandidate } from '../join/preview';
import type { Table } from '../tables/table';
import { profile, type Profile } from './columnProfile';
import { nameAffinity } from './nameAffinity';

/** A candidate that scores less is never used or advised unasked. */
export const GOOD_SCORE = 0.3;
const MAX_CANDIDATES = 6;
/** Pairs grow as the square of these. */
const MAX_COLUMNS = 256;
const MAX_KEY_PARTS = 8;
/** A column this unique needs no second part. */
const NEARLY_UNIQUE = 0.9;

/** A possible key, and how well it does. */
interface Link extends Both<Profile> {
  affinity: number;
  /** How far the values agree, beyond chance. */
  overlap: number;
  uniqueness: number;
  matchRate: Both<number>;
  score: number;
}

function link(pair: Both<Profile>, affinity: number): Link {
  const fewer: Side = pair.left.counts.size <= pair.right.counts.size ? 'left' : 'right';
  const shared = [...pair[fewer].counts.keys()].filter((value) => pair[opposite(fewer)].counts.has(value));
  const matchRate = both(
    (side) =>
      shared.reduce((sum, value) => sum + pair[side].counts.get(value)!, 0) / Math.max(1, pair[side].keys.length),
  );
  const containment = shared.length / Math.max(1, pair[fewer].counts.size);
  const uniqueness = Math.max(pair.left.uniqueness, pair.right.uniqueness);
  // A few shared values, or small numbers found in a run of numbers, may be chance.
  const evidence = shared.length / (shared.length + 1 + 4 * pair[opposite(fewer)].density * (1 - affinity));
  // The side whose values repeat is the one that refers to the other, so its rows should find partners.
  const bestRate = Math.max(matchRate.left, matchRate.right);
  const referring = SIDES.filter((side) => pair[side].uniqueness < Math.min(NEARLY_UNIQUE, uniqueness));
  const referringRate = referring[0] ? matchRate[referring[0]] : bestRate;
  const overlap = containment * (0.3 * bestRate + 0.7 * referringRate) * evidence;
  // The samples of two large files may share few values, and then the names have to speak.
  const byName = (shared.length > 0 ? 0.35 : 0.2) * affinity;
  const score = (overlap * (1 + affinity) + byName) * (uniqueness === 1 ? 1 : 0.2 + 0.55 * uniqueness);
  return { ...pair, affinity, overlap, uniqueness, matchRate, score };
}

/** Two columns that count 1, 2, 3 agree whatever they mean, and all the less if another column refers to either. */
function discountCounters(links: Link[]): void {
  const references = links.filter(
    (one) => one.left.isCounter !== one.right.isCounter && one.affinity >= 0.7 && one.overlap > 0,
  );
  for (const one of links.filter(({ left, right }) => left.isCounter && right.isCounter)) {
    const isOutranked = references.some(
      (other) => other.affinity > one.affinity && SIDES.some((side) => other[side] === one[side]),
    );
    one.score *= isOutranked ? 0.1 : 0.6;
  }
}

/** In a self-join every column agrees with itself, which says nothing. What is sought is a column that refers to another. */
function preferReferences(links: Link[]): void {
  const isWithItself = ({ left, right }: Link): boolean => left.columns[0] === right.columns[0];
  const references = links.filter((one) => !isWithItself(one) && one.score >= GOOD_SCORE);
  if (references.length === 0) return;
  // Each reference is found both ways round. The usual one has the referring column on the left.
  for (const one of references) if (one.left.uniqueness > one.right.uniqueness) one.score *= 0.7;
  const weakest = Math.min(...references.map(({ score }) => score));
  // A column with itself scores at most 2.5.
  for (const one of links.filter(isWithItself)) one.score *= weakest / 4;
}

/** Pairs up columns that agree but repeat on both sides, where together they are unique on one. */
function twoPartLinks(tables: Both<Table>, links: Link[]): Link[] {
  const strength = ({ overlap, affinity }: Link): number => overlap * (1 + affinity);
  const parts = links
    .filter(({ overlap, uniqueness }) => overlap > 0.1 && uniqueness < NEARLY_UNIQUE)
    .sort((a, b) => strength(b) - strength(a))
    .slice(0, MAX_KEY_PARTS)
    .sort((a, b) => a.left.columns[0]! - b.left.columns[0]!);
  const found: Link[] = [];
  const subsumed = new Set<Link>();
  for (const [index, first] of parts.entries()) {
    for (const second of parts.slice(index + 1)) {
      if (SIDES.some((side) => first[side] === second[side])) continue;
      const pair = both((side) => profile(tables[side], [...first[side].columns, ...second[side].columns]));
      const whole = link(pair, (first.affinity + second.affinity) / 2);
      if (whole.uniqueness < NEARLY_UNIQUE || whole.overlap < 0.1) continue;
      found.push(whole);
      subsumed.add(first).add(second);
    }
  }
  for (const part of subsumed) part.score /= 3;
  return found;
}

/** Whether `other` pairs sampled rows only as `best` does, as a country's two-letter and three-letter codes do. */
function agrees(best: Link, other: Link): boolean {
  const rowsOf = new Map<Key, number[]>();
  other.right.keys.forEach((key, row) => rowsOf.get(key)?.push(row) ?? rowsOf.set(key, [row]));
  // All the right rows with one key must share their best key too, so the first can stand for them.
  const bestKeyOf = new Map<Key, Key>();
  for (const [key, rows] of rowsOf) {
    const first = best.right.keys[rows[0]!]!;
    bestKeyOf.set(key, rows.every((row) => best.right.keys[row] === first) ? first : NO_KEY);
  }
  const paired = [...other.left.keys.entries()].filter(([, key]) => key !== NO_KEY && bestKeyOf.has(key));
  const alike = paired.filter(
    ([row, key]) => bestKeyOf.get(key) !== NO_KEY && bestKeyOf.get(key) === best.left.keys[row],
  );
  return paired.length > 0 && alike.length >= 0.98 * paired.length;
}

/** Ranks keys of one or two parts by their names, shared values and uniqueness, from the tables' samples. */
export function suggestKeys(tables: Both<Table>): KeyCandidate[] {
  const infos = both((side) => tables[side].info);
  const affinityOf = nameAffinity(infos);
  const profiles = both((side) =>
    infos[side].columns.slice(0, MAX_COLUMNS).map((_, column) => profile(tables[side], [column])),
  );
  const singles = profiles.left
    .flatMap((left, leftColumn) =>
      profiles.right.map((right, rightColumn) =>
        link({ left, right }, affinityOf({ left: leftColumn, right: rightColumn })),
      ),
    )
    .filter(({ score }) => score > 0);
  discountCounters(singles);
  if (tables.left.isSameAsOther) preferReferences(singles);
  const ranked = [...twoPartLinks(tables, singles), ...singles].sort((a, b) => b.score - a.score);
  return ranked.slice(0, MAX_CANDIDATES).map((one, rank) => ({
    on: one.left.columns.map((_, part) => both((side) => infos[side].columns[one[side].columns[part]!]!)),
    matchRate: one.matchRate,
    score: one.score,
    agreesWithBest: rank === 0 || agrees(ranked[0]!, one),
  }));
}

/** The best candidate, when it is good enough, and far enough ahead of any that pairs other rows, to use unasked. */
export function clearBest([best, ...others]: KeyCandidate[]): KeyCandidate | undefined {
  const rival = others.find(({ agreesWithBest }) => !agreesWithBest);
  return best && best.score >= GOOD_SCORE && (rival?.score ?? 0) < 0.75 * best.score ? best : undefined;
}
