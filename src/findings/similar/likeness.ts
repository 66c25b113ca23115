// How alike two names are, from 0 for not worth suggesting to 1.
import { isHan, type Name } from './names';

/** How many of the names in hand have a word. */
export type Usage = (word: string) => number;

/** A word that more names have says too little to pair two of them by itself. */
const MOST_USES = 4;
const SHORTEST_STEM = 5;
/** 崇明县 became 崇明区, but 南阳市示范区 is only a part of 南阳市. */
const HAN_PLACE = /^(.{2,})[省市县縣区區镇鎮乡鄉]$/;

/** Iran is not Iraq, nor 新华路街道 新兴路街道. */
function typosAllowed(a: string, b: string): number {
  const length = Math.max(a.length, b.length);
  if (isHan(a)) return length >= 8 ? 1 : 0;
  return length >= 9 ? 2 : length >= 5 ? 1 : 0;
}

/** The fewest letters to add, drop, change or swap, or Infinity if that is over `most`. */
function typosBetween(a: string, b: string, most: number, i = 0, j = 0): number {
  if (Math.abs(a.length - i - (b.length - j)) > most) return Infinity;
  for (; i < a.length && a[i] === b[j]; i++) j++;
  if (i >= a.length || j >= b.length) return Math.abs(a.length - i - (b.length - j));
  if (most === 0) return Infinity;
  const past = (ofA: number, ofB: number): number => 1 + typosBetween(a, b, most - 1, i + ofA, j + ofB);
  const isSwap = a[i] === b[j + 1] && a[i + 1] === b[j];
  return Math.min(past(1, 1), past(1, 0), past(0, 1), isSwap ? past(2, 2) : Infinity);
}

const bySpelling = (a: string, b: string): number =>
  Math.max(0, 1 - typosBetween(a, b, typosAllowed(a, b)) / Math.max(a.length, b.length));

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Kyrgyz and Kyrgyzstan, or 北京 and 北京市. */
function haveOneStem(short: string, long: string): boolean {
  const shared = sharedStart(short, long);
  if (shared < 2) return false;
  if (!isHan(short)) return shared >= SHORTEST_STEM && shared >= short.length - 1;
  const place = HAN_PLACE.exec(short)?.[1];
  return place === undefined ? shared === short.length : place === HAN_PLACE.exec(long)?.[1];
}

/** Rep for Republic, St for Saint, or an initial. */
const abbreviates = (short: string, long: string): boolean =>
  short.length <= 4 && (long.startsWith(short) || (short.length === 2 && short === long[0]! + long.at(-1)));

const LIKENESS = { stem: 0.7, abbreviation: 0.6 };

function ofWords(a: string, b: string): number {
  if (a === b) return 1;
  if (a[0] !== b[0]) return 0;
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  return (
    bySpelling(a, b) ||
    (haveOneStem(short, long) ? LIKENESS.stem : abbreviates(short, long) ? LIKENESS.abbreviation : 0)
  );
}

/** Every word of the shorter name is in the longer, in any order, and they are enough to tell it from others. */
function byWords(few: Name, many: Name, usage: Usage): number {
  const unused = [...many.words];
  let [shared, whole, isTelling] = [0, 0, false];
  for (const word of few.words) {
    const scores = unused.map((other) => ofWords(word, other));
    const best = Math.max(...scores);
    if (best === 0) return 0;
    const [partner] = unused.splice(scores.indexOf(best), 1) as [string];
    shared += best * (word.length + partner.length);
    if (best === 1) whole++;
    isTelling ||= best > LIKENESS.abbreviation && Math.max(usage(word), usage(partner)) <= MOST_USES;
  }
  const isReordered = whole === many.words.length;
  return isTelling || isReordered ? (0.95 * shared) / (few.letters.length + many.letters.length) : 0;
}

/** North and South Korea are two letters apart, but those make another word. */
function hasAnotherWord(a: Name, b: Name): boolean {
  if (a.words.length !== b.words.length) return false;
  return a.words.some((word, n) => {
    const other = b.words[n]!;
    return typosBetween(word, other, Math.max(1, typosAllowed(word, other))) === Infinity;
  });
}

export function likeness(a: Name, b: Name, usage: Usage): number {
  const spelling = bySpelling(a.letters, b.letters);
  if (spelling > 0 && !hasAnotherWord(a, b)) return spelling;
  return a.words.length <= b.words.length ? byWords(a, b, usage) : byWords(b, a, usage);
}
