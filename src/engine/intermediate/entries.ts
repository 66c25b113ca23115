import { compareSortKeys } from '../../join/run/sortKeys';

/** One item of a list that is being sorted. Equal keys are ordered by `tie` and then by `place`, which names the item. */
export type Entry = [key: string, tie: number, place: number, content?: string];

/** Some entries in order, as pieces of JSON. A merge holds one piece of each such run. */
export type EntryRun = string[];

const PIECE_LENGTH = 16_000;
const ENTRY_LENGTH = 24;

export const entryOrder =
  (descending = false) =>
  (a: Entry, b: Entry): number =>
    compareSortKeys(a[0], b[0], descending) || a[1] - b[1] || a[2] - b[2];

export function sortedRun(entries: Entry[], descending?: boolean): EntryRun {
  entries.sort(entryOrder(descending));
  const pieces: string[] = [];
  let [start, length] = [0, 0];
  entries.forEach(([key, , , content = ''], n) => {
    length += ENTRY_LENGTH + key.length + content.length;
    if (length < PIECE_LENGTH && n < entries.length - 1) return;
    pieces.push(JSON.stringify(entries.slice(start, n + 1)));
    [start, length] = [n + 1, 0];
  });
  return pieces;
}
