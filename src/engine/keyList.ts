import type { Key } from '../join/keys';

/** The keys of one split's records, back to back. Key `i` lies between `bounds[i]` and `bounds[i + 1]`. */
export interface KeyList {
  bytes: Buffer;
  bounds: Uint32Array;
}

export function keyText({ bytes, bounds }: KeyList, index: number): Key {
  return bytes.toString('utf8', bounds[index], bounds[index + 1]);
}

/** Compares as unsigned bytes. For short keys this beats a call to `Buffer.compare`. */
export function compareKeys(a: KeyList, aIndex: number, b: KeyList, bIndex: number): number {
  const aBytes = a.bytes;
  const bBytes = b.bytes;
  const aEnd = a.bounds[aIndex + 1]!;
  const bEnd = b.bounds[bIndex + 1]!;
  let aAt = a.bounds[aIndex]!;
  let bAt = b.bounds[bIndex]!;
  for (; aAt < aEnd && bAt < bEnd; aAt++, bAt++) {
    const difference = aBytes[aAt]! - bBytes[bAt]!;
    if (difference !== 0) return difference;
  }
  return aEnd - aAt - (bEnd - bAt);
}
