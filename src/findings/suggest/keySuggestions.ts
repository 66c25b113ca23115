import { both, SIDES, type Both, type Side } from '../../join/sides';
import { NO_KEY, type Key } from '../../join/keys/keys';
import type { MatchRule } from '../../join/keys/matching';
import type { KeyCandidate } from '../../join/inputs/preview';
import type { Table } from '../../tables/table';
import { firstKeys, profile, readingsOf } from './columnProfile';
import { declaredKeys } from './declaredKeys';
import type { Reading } from './hashKeys';
import { link, NEARLY_UNIQUE, uniquenessOf, type End, type Link } from './link';
import { measureKeys } from './measureKeys';
import { nameEvidence } from './nameEvidence';
import type { ScanOptions } from './scanTable';

/** A candidate that scores less is never used or advised unasked. */
const GOOD_SCORE = 0.3;
/** No key of two parts is looked for beside one that scores this much. */
const SURE_SCORE = 1.2;
/** Several times what any evidence can score, so that a declared key is a clear best. */
const DECLARED_SCORE = 10;
export const MAX_CANDIDATES = 6;
/** Pairs grow as the square of these. */
const MAX_COLUMNS = 256;
const MAX_KEY_PARTS = 8;

const columnOf = (one: Link, side: Side): number => one[side].parts[0]!.column;
const sharesColumn = (a: Link, b: Link): boolean => SIDES.some((side) => columnOf(a, side) === columnOf(b, side));
const rulesOf = (one: Link): MatchRule[] => [
  ...new Set(SIDES.flatMap((side) => one[side].parts.flatMap(({ rule }) => rule ?? []))),
];

async function endsOf(tables: Both<Table>, keys: Both<Reading[][]>, options: ScanOptions): Promise<Both<End[]>> {
  const measures = await measureKeys(tables, keys, options);
  return both((side) =>
    keys[side].map((parts, n) => ({ parts, ...measures[side][n]!, ...profile(tables[side], parts) })),
  );
}

/** Links each left column with each right one: as text, or under a rule if that matches more. */
async function onePartLinks(tables: Both<Table>, options: ScanOptions): Promise<Link[]> {
  const infos = both((side) => tables[side].info);
  const hasTimestamps = SIDES.some((side) => infos[side].types?.some(({ kind }) => kind === 'timestamp'));
  const keys = both((side) =>
    infos[side].columns
      .slice(0, MAX_COLUMNS)
      .flatMap((_, column) => readingsOf(tables[side], column, hasTimestamps).map((reading) => [reading])),
  );
  const ends = await endsOf(tables, keys, options);
  const columns = both((side) =>
    infos[side].columns.slice(0, MAX_COLUMNS).map((_, n) => ends[side].filter(({ parts }) => parts[0]!.column === n)),
  );
  const namesOf = nameEvidence(infos);
  const reach = ({ matchRate }: Link): number => matchRate.left + matchRate.right;
  return columns.left.flatMap((lefts, left) =>
    columns.right.flatMap((rights, right) => {
      const names = namesOf({ left, right });
      const asText = link({ left: lefts[0]!, right: rights[0]! }, names);
      const underRule =
        lefts.length + rights.length > 2 &&
        link({ left: lefts[1] ?? lefts[0]!, right: rights[1] ?? rights[0]! }, names);
      // Two samples of one column differ a little.
      const best = underRule && reach(underRule) > reach(asText) + 0.1 ? underRule : asText;
      return best.score > 0 ? best : [];
    }),
  );
}

/** A database's own word needs no evidence. Its keys are measured only to say how they would turn out. */
async function declaredLinks(tables: Both<Table>, options: ScanOptions): Promise<Link[]> {
  const declared = declaredKeys(tables);
  if (declared.length === 0) return [];
  const ends = await endsOf(
    tables,
    both((side) => declared.map((key) => key[side].map((column) => ({ column })))),
    options,
  );
  return declared.map((_, n) => {
    const measured = link(
      both((side) => ends[side][n]!),
      { affinity: 1, areOfOneThing: true },
    );
    return { ...measured, score: DECLARED_SCORE + measured.score };
  });
}

const pairsOf = ({ left, right }: Link): string =>
  left.parts
    .map(({ column }, n) => `${column}=${right.parts[n]!.column}`)
    .sort()
    .join();

/** Two columns that count 1, 2, 3 agree whatever they mean, and all the less if another column refers to either. */
function discountCounters(links: Link[]): void {
  const references = links.filter(
    (one) => one.left.isCounter !== one.right.isCounter && one.affinity >= 0.7 && one.overlap > 0,
  );
  for (const one of links.filter(({ left, right }) => left.isCounter && right.isCounter)) {
    const isOutranked = references.some((other) => other.affinity > one.affinity && sharesColumn(one, other));
    one.score *= isOutranked ? 0.1 : 0.6;
  }
}

/** In a self-join every column agrees with itself, which says nothing. What is sought is a column that refers to another. */
function preferReferences(links: Link[]): void {
  const isWithItself = (one: Link): boolean => columnOf(one, 'left') === columnOf(one, 'right');
  const references = links.filter((one) => !isWithItself(one) && one.score >= GOOD_SCORE);
  if (references.length === 0) return;
  // Each reference is found both ways round. The usual one has the referring column on the left.
  for (const one of references) if (uniquenessOf(one.left) > uniquenessOf(one.right)) one.score *= 0.7;
  const weakest = Math.min(...references.map(({ score }) => score));
  // A column with itself scores at most 2.5.
  for (const one of links.filter(isWithItself)) one.score *= weakest / 4;
}

/** Pairs up columns that agree but repeat on both sides, where together they are unique on one. */
async function twoPartLinks(tables: Both<Table>, links: Link[], options: ScanOptions): Promise<Link[]> {
  const strength = ({ overlap, affinity }: Link): number => overlap * (1 + affinity);
  const parts = links
    .filter(({ overlap, uniqueness }) => overlap > 0.1 && uniqueness < NEARLY_UNIQUE)
    .sort((a, b) => strength(b) - strength(a))
    .slice(0, MAX_KEY_PARTS)
    .sort((a, b) => columnOf(a, 'left') - columnOf(b, 'left'));
  const pairs = parts.flatMap((first, n) =>
    parts.slice(n + 1).flatMap((second) => (sharesColumn(first, second) ? [] : [[first, second] as const])),
  );
  if (pairs.length === 0) return [];
  const keys = both((side) => pairs.map((pair) => pair.flatMap((one) => one[side].parts)));
  const ends = await endsOf(tables, keys, options);
  const subsumed = new Set<Link>();
  const found = pairs.flatMap(([first, second], n) => {
    const whole = link(
      both((side) => ends[side][n]!),
      { affinity: (first.affinity + second.affinity) / 2 },
    );
    if (whole.uniqueness < NEARLY_UNIQUE || whole.overlap < 0.1) return [];
    subsumed.add(first).add(second);
    // Two columns of numbers are often unique together, whatever they mean.
    if ([first, second].some((one) => one.affinity === 0 && one.left.range)) whole.doubt ??= 'chance';
    return whole;
  });
  for (const part of subsumed) part.score /= 3;
  return found;
}

/** Whether `other` pairs the first rows only as `best` does, as a country's two-letter and three-letter codes do. */
function agrees(best: Both<Key[]>, other: Both<Key[]>): boolean {
  const rowsOf = new Map<Key, number[]>();
  other.right.forEach((key, row) => rowsOf.get(key)?.push(row) ?? rowsOf.set(key, [row]));
  // All the right rows with one key must share their best key too, so the first can stand for them.
  const bestKeyOf = new Map<Key, Key>();
  for (const [key, rows] of rowsOf) {
    const first = best.right[rows[0]!]!;
    bestKeyOf.set(key, rows.every((row) => best.right[row] === first) ? first : NO_KEY);
  }
  const paired = [...other.left.entries()].filter(([, key]) => key !== NO_KEY && bestKeyOf.has(key));
  const alike = paired.filter(([row, key]) => bestKeyOf.get(key) !== NO_KEY && bestKeyOf.get(key) === best.left[row]);
  return paired.length > 0 && alike.length >= 0.98 * paired.length;
}

export interface Suggestion extends KeyCandidate {
  /** No value repeats on that side, or next to none. */
  isUnique: Both<boolean>;
}

/** Declared foreign keys, and then keys of one or two parts by their names, shared values and uniqueness. */
export async function suggestKeys(tables: Both<Table>, options: ScanOptions): Promise<Suggestion[]> {
  if (SIDES.some((side) => tables[side].info.columns.length === 0)) return [];
  const singles = await onePartLinks(tables, options);
  discountCounters(singles);
  if (tables.left.isSameAsOther) preferReferences(singles);
  const declared = await declaredLinks(tables, options);
  const isSettled = [...declared, ...singles].some(({ score, doubt }) => score >= SURE_SCORE && !doubt);
  const doubles = isSettled ? [] : await twoPartLinks(tables, singles, options);
  const found = [...doubles, ...singles].filter((one) => !declared.map(pairsOf).includes(pairsOf(one)));
  const ranked = [...declared, ...found].sort((a, b) => b.score - a.score).slice(0, MAX_CANDIDATES);
  const keys = ranked.map((one) => both((side) => firstKeys(tables[side], one[side].parts)));
  return ranked.map((one, rank) => {
    const { matchRate, rows, basis, doubt, score } = one;
    const match = rulesOf(one);
    return {
      on: one.left.parts.map((_, part) => both((side) => tables[side].info.columns[one[side].parts[part]!.column]!)),
      match: match.length > 0 ? match : undefined,
      matchRate,
      rows,
      basis,
      doubt,
      score,
      isUnique: both((side) => uniquenessOf(one[side]) >= NEARLY_UNIQUE),
      agreesWithBest: rank === 0 || agrees(keys[0]!, keys[rank]!),
    };
  });
}

export const isSound = ({ score, doubt }: KeyCandidate): boolean => score >= GOOD_SCORE && !doubt;

/** The best candidate, when it is sound, and far enough ahead of any that pairs other rows, to use unasked. */
export function clearBest([best, ...others]: KeyCandidate[]): KeyCandidate | undefined {
  const rival = others.find(({ agreesWithBest }) => !agreesWithBest);
  return best && isSound(best) && (rival?.score ?? 0) < 0.75 * best.score ? best : undefined;
}
