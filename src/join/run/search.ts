// What a search finds, for the engine and for a snapshot alike.
import type { Cell } from '../keys/keys';
import type { Found } from './run';
import type { Side } from '../sides';

/** Text as a search compares it. */
export const fold = (text: string): string => text.normalize('NFC').toLowerCase();

/** What the user typed, as it is looked for. Empty text is no search. */
export const wantedBy = (search = ''): string => fold(search.trim());

/** How closely a group answers a search. Closer ones are listed first. */
export const CLOSENESS = { none: 0, inCell: 1, cell: 2, inKey: 3, key: 4 };

export function closenessOfKey(label: string, wanted: string): number {
  const text = fold(label);
  return text === wanted ? CLOSENESS.key : text.includes(wanted) ? CLOSENESS.inKey : CLOSENESS.none;
}

export function closenessOfCell(cell: Cell, wanted: string): number {
  const text = fold(cell ?? '');
  return text === wanted ? CLOSENESS.cell : text.includes(wanted) ? CLOSENESS.inCell : CLOSENESS.none;
}

/** Little enough before a hit that a narrow list still shows it. */
const AROUND = { before: 14, after: 80 };

/** The closest of a record's cells, cut down to what is around the hit. The record must have one. */
export function foundIn(side: Side, cells: Cell[], wanted: string): Found {
  const closeness = cells.map((cell) => closenessOfCell(cell, wanted));
  const column = closeness.indexOf(Math.max(...closeness));
  const [before, hit, after] = splitAtHit(cells[column]!, wanted)!;
  const lead = [...before.slice(-2 * AROUND.before - 2)];
  const start = lead.length > AROUND.before ? `…${lead.slice(-AROUND.before).join('')}` : before;
  return { side, column, text: start + hit + [...after.slice(0, 2 * AROUND.after)].slice(0, AROUND.after).join('') };
}

/** The text before its first hit, in it, and after it. */
export function splitAtHit(cell: string, wanted: string): [string, string, string] | undefined {
  const text = cell.normalize('NFC');
  const folded = text.toLowerCase();
  const at = wanted === '' ? -1 : folded.indexOf(wanted);
  if (at < 0) return undefined;
  // Only “İ” grows in lower case, and there is no telling its dot from one that was there.
  const source = folded.length === text.length ? text : text.replaceAll('İ', 'I\u0307');
  return [source.slice(0, at), source.slice(at, at + wanted.length), source.slice(at + wanted.length)];
}
