// Spellings that the user has said are one key, or are not.
import type { Key } from './keys';
import type { Both } from '../sides';

/** Two cells, as the files spell them. */
export interface KeyPair extends Both<string> {
  /** Which of the key's equal parts, counted from 1. Left out, the first. */
  part?: number;
  /** They are not the same. That joins nothing, and only keeps them from being suggested again. */
  rejected?: boolean;
}

/** A compared form, and the one that stands for it on both sides. */
export type Alias = [from: Key, to: Key];

/** Counted from 0. */
export const partOf = ({ part = 1 }: KeyPair): number => part - 1;

export const keyPair = ({ left, right }: Both<string>, part: number): KeyPair =>
  part === 0 ? { left, right } : { left, right, part: part + 1 };

export const pairId = (pair: KeyPair): string => JSON.stringify([partOf(pair), pair.left, pair.right]);

export const accepted = (pairs: KeyPair[] = []): KeyPair[] => pairs.filter(({ rejected }) => !rejected);

/** The pairs of the parts that a changed key still has, under their new numbers. */
export function pairsKept(pairs: KeyPair[] = [], before: Both<string>[], after: Both<string>[]): KeyPair[] | undefined {
  const kept = pairs.flatMap((pair) => {
    const old = before[partOf(pair)];
    const part = after.findIndex(({ left, right }) => left === old?.left && right === old.right);
    return part < 0 ? [] : { ...keyPair(pair, part), rejected: pair.rejected };
  });
  return kept.length > 0 ? kept : undefined;
}

/** Pairs that share a spelling make one key. A left spelling names it. */
export function aliasesOf(pairs: Both<Key>[]): Alias[] {
  const names = new Map<Key, Key>();
  const nameOf = (key: Key): Key => {
    let name = key;
    while (names.has(name)) name = names.get(name)!;
    if (name !== key) names.set(key, name);
    return name;
  };
  for (const pair of pairs) {
    const [left, right] = [nameOf(pair.left), nameOf(pair.right)];
    if (left !== right) names.set(right, left);
  }
  return [...names.keys()].map((key) => [key, nameOf(key)]);
}

const escaped = (text: string): string => text.replace(/=|\\(?=[\\=]|$)/g, '\\$&');

/** As `--pair` takes it. */
export const pairArgument = ({ left, right, part = 1 }: KeyPair): string =>
  [...(part === 1 ? [] : [part]), escaped(left), escaped(right)].join('=');

export function parsePair(argument: string): KeyPair | undefined {
  const fields = [''];
  for (const [piece, literal] of argument.matchAll(/\\([\\=])|./gs)) {
    if (piece === '=') fields.push('');
    else fields[fields.length - 1] += literal ?? piece;
  }
  const [right, left, part = '1', ...more] = fields.reverse();
  const isWhole = left && right && /^[1-9]\d{0,3}$/.test(part) && more.length === 0;
  return isWhole ? keyPair({ left, right }, Number(part) - 1) : undefined;
}
