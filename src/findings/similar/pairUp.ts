import { NULL_PART } from '../../join/keys/keys';
import { both, opposite, SIDES, type Both } from '../../join/sides';
import { LOOSE } from '../looserRules';
import type { SampledKey } from '../sampleKeys';
import { candidateFinder } from './candidates';
import { likeness } from './likeness';
import { nameOf, type Name } from './names';

export interface LoneKey extends SampledKey {
  /** Its parts with their words still apart. */
  texts: string[];
}

/** Two unmatched keys that differ in one part. */
export interface Likely extends Both<LoneKey> {
  part: number;
  score: number;
}

interface Named {
  key: LoneKey;
  name: Name;
}

/** Sorts the keys whose one part is a name by all else about them, in which a pair must agree. */
function peersOf(keys: Both<LoneKey[]>, part: number): Both<Named[]>[] {
  const peers = new Map<string, Both<Named[]>>();
  for (const side of SIDES) {
    for (const key of keys[side]) {
      const name = key.parts[part] === NULL_PART ? undefined : nameOf(key.texts[part]!);
      if (!name) continue;
      const rest = key.parts.with(part, name.numbers).join('\0');
      if (!peers.has(rest)) peers.set(rest, { left: [], right: [] });
      peers.get(rest)![side].push({ key, name });
    }
  }
  return [...peers.values()].filter(({ left, right }) => left.length > 0 && right.length > 0);
}

function likelyAmong(peers: Both<Named[]>, part: number): Likely[] {
  const uses = new Map<string, number>();
  for (const { name } of [...peers.left, ...peers.right])
    for (const word of name.words) uses.set(word, (uses.get(word) ?? 0) + 1);
  const usage = (word: string): number => uses.get(word)!;
  // No name is in two pairs, so the shorter list does the asking.
  const asking = peers.left.length <= peers.right.length ? 'left' : 'right';
  const others = peers[opposite(asking)];
  const candidatesFor = candidateFinder(others.map(({ name }) => name));
  return peers[asking].flatMap((own) =>
    candidatesFor(own.name)
      .map((place) => both((side) => (side === asking ? own : others[place]!)))
      .map(({ left, right }) => ({
        left: left.key,
        right: right.key,
        part,
        score: likeness(left.name, right.name, usage),
      }))
      .filter(({ score }) => score > 0),
  );
}

/**
 * The likely pairs in these parts of the key, best first, with no spelling in two of them.
 * Those that the rule `loose` would join are left to the near miss that names it.
 */
export function pairUp(keys: Both<LoneKey[]>, parts: number[], isRejected: (pair: Likely) => boolean): Likely[] {
  const likely = parts.flatMap((part) => peersOf(keys, part).flatMap((peers) => likelyAmong(peers, part)));
  const taken = both(() => new Set<string>());
  return likely
    .sort((a, b) => b.score - a.score)
    .filter((pair) => {
      const { part, score } = pair;
      const ids = both((side) => `${part} ${pair[side].parts[part]}`);
      if (SIDES.some((side) => taken[side].has(ids[side])) || isRejected(pair)) return false;
      for (const side of SIDES) taken[side].add(ids[side]);
      const [left, right] = SIDES.map((side) => score === 1 && LOOSE.loosen(pair[side].parts[part]!, side, part));
      return score < 1 || left !== right;
    });
}
