// A strategy changes how records travel, and never which rows come out. These rules hold on both engines.
import type { GroupSize, JoinType } from '../joinTypes';
import { opposite, type Both, type Side } from '../sides';

export const STRATEGIES = ['reduce-side', 'map-side', 'bloom', 'salted'] as const;
export type Strategy = (typeof STRATEGIES)[number];

export interface StrategyOptions {
  /** Left out, reduce-side. */
  strategy?: Strategy;
  /** The Bloom filter's size. Left out, it lets about one stray key in a hundred through. */
  bloomBits?: number;
  /** How many reducers a hot key is dealt over. Left out, all. */
  salt?: number;
}

export const strategyOf = ({ strategy = 'reduce-side' }: StrategyOptions): Strategy => strategy;

export const STRATEGY_LIMITS = { mappers: 1000, bloomBits: 2 ** 30 };

/** No mapper can tell that a held record has no partner in any other mapper's split, which a full join must know. */
export const allows = (strategy: Strategy, type: JoinType): boolean => strategy !== 'map-side' || type !== 'full';

/** Map-side: every mapper holds this side, and streams the other. */
export const heldSide = (type: JoinType): Side => (type === 'right' ? 'left' : 'right');

/** Bloom: the larger input, by its size as stored, is tested against a filter of the other's keys. */
export const filteredSide = (bytes: Both<number>): Side => (bytes.left >= bytes.right ? 'left' : 'right');

export interface FilterShape {
  bits: number;
  /** How many bits each key sets. */
  hashes: number;
}

/** These two give 1% false positives. */
const FILTER = { bitsPerKey: 9.6, mostHashes: 7 };

/** `records` is how many the filter is made from. */
export function filterShape(records: number, chosenBits?: number): FilterShape {
  const keys = Math.max(1, records);
  const bits = chosenBits ?? Math.min(STRATEGY_LIMITS.bloomBits, 8 * Math.ceil((FILTER.bitsPerKey * keys) / 8));
  return { bits, hashes: Math.max(1, Math.min(FILTER.mostHashes, Math.round((Math.LN2 * bits) / keys))) };
}

/** The bits of a key, from its `hashKey`. Each is MurmurHash3's finalizer of the hash plus a multiple of 2³²/φ. */
export function filterBitsOf(hash: number, { bits, hashes }: FilterShape): number[] {
  return Array.from({ length: hashes }, (_, n) => {
    let mixed = hash + Math.imul(n, 0x9e3779b9);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % bits;
  });
}

/** Salted: how many reducers a hot key is dealt over. */
export const saltCount = (reducers: number, salt = reducers): number => Math.min(salt, reducers);

export const HOT = { shareOfReducer: 1 / 8, leastDealt: 3 };

/** A key with more records than this may be hot. `records` is of both inputs. */
export const hotThreshold = (records: number, reducers: number): number => (HOT.shareOfReducer * records) / reducers;

export const isHot = ({ left, right }: Both<number>, threshold: number): boolean =>
  left + right > threshold && Math.max(left, right) >= HOT.leastDealt;

/** How one hot key, or the records with no key, are shared out. */
export interface Salting {
  /** The nth record of a dealt side gets the salt `n % salts`. */
  salts: number;
  /** This side goes whole to every salt. Left out, both are dealt, as records with no key are. */
  copied?: Side;
}

/** Every salt gets a dealt record, so that no copy is taken for a record without a partner. */
export function saltingOf({ left, right, keyless }: GroupSize, salts: number): Salting {
  const dealt: Side = left >= right ? 'left' : 'right';
  return { salts: Math.min(salts, Math.max(left, right)), copied: keyless ? undefined : opposite(dealt) };
}

/** Salt 0 stays with the reducer that the key has anyway. In a semi join it alone writes copied left records. */
export const saltedReducer = (usual: number, salt: number, reducers: number): number => (usual + salt) % reducers;
