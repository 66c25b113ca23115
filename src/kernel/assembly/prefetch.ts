// WebAssembly cannot prefetch, so places that will soon be read are listed, and then read in one short loop, where
// the waits for memory overlap. A processor holds only so many reads at once, however much each fetches.
import { scratch } from './arena';
import { STEP } from './bytes';

export const CACHE_LINE: usize = 64;

/** The most places that may be listed. */
export const TOGETHER: usize = 256;

const PLACES = scratch(4 * TOGETHER);
let listEnd = PLACES;

export function wantLineOf(at: usize): void {
  store<usize>(listEnd, at);
  listEnd += 4;
}

/** A read across the border between two lines fetches both. */
export function wantTwoLinesFrom(at: usize): void {
  wantLineOf(at | (CACHE_LINE - 1));
}

/** The last two lines of some bytes, if they reach past their first two. Which do is too hard to foresee for a branch. */
export function wantRestOf(start: usize, end: usize): void {
  const lastLine = (end - 1) & ~(CACHE_LINE - 1);
  store<usize>(listEnd, lastLine - 1);
  listEnd += 4 * usize(lastLine > start + CACHE_LINE);
}

/** It goes four at a time, so it may read a few places of an earlier list again. */
export function fetchWanted(): void {
  for (let at = PLACES, end = listEnd; at < end; at += STEP) {
    const places = v128.load(at);
    load<u16>(i32x4.extract_lane(places, 0));
    load<u16>(i32x4.extract_lane(places, 1));
    load<u16>(i32x4.extract_lane(places, 2));
    load<u16>(i32x4.extract_lane(places, 3));
  }
  listEnd = PLACES;
}
