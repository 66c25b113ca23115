/** Where some stored bytes are. */
export interface Extent {
  address: number;
  length: number;
}

/** Some of an extent's bytes. */
export interface Portion extends Extent {
  start: number;
  end: number;
}

/** A task may read hundreds, so they go to it as plain numbers, these four for each. */
export type Portions = Float64Array;
export const PORTION_NUMBERS = 4;

/** Makes the nth of them some of an extent's bytes. */
export function putPortion(portions: Portions, n: number, extent: Extent, start: number, end: number): void {
  const at = PORTION_NUMBERS * n;
  portions[at] = extent.address;
  portions[at + 1] = extent.length;
  portions[at + 2] = start;
  portions[at + 3] = end;
}

export function packPortions(portions: Portion[]): Portions {
  const numbers = new Float64Array(PORTION_NUMBERS * portions.length);
  portions.forEach((portion, n) => putPortion(numbers, n, portion, portion.start, portion.end));
  return numbers;
}

export function portionAt(portions: Portions, at: number): Portion {
  return { address: portions[at]!, length: portions[at + 1]!, start: portions[at + 2]!, end: portions[at + 3]! };
}

export function pickPortions(portions: Portions, picks: Uint32Array): Portions {
  const picked = new Float64Array(PORTION_NUMBERS * picks.length);
  for (let at = 0; at < picked.length; at++)
    picked[at] = portions[PORTION_NUMBERS * picks[Math.floor(at / PORTION_NUMBERS)]! + (at % PORTION_NUMBERS)]!;
  return picked;
}

/** Where each would end, if they lay one after another. */
export function endsOf(portions: Portions): Float64Array {
  const ends = new Float64Array(portions.length / PORTION_NUMBERS);
  for (let n = 0, at = 0, end = 0; n < ends.length; n++, at += PORTION_NUMBERS)
    ends[n] = end += portions[at + 3]! - portions[at + 2]!;
  return ends;
}

export const sizeOf = (portions: Portion[]): number => portions.reduce((sum, { start, end }) => sum + end - start, 0);
