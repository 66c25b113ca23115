import type { Name } from './names';

/** Each name is compared with so many others, so that time grows with the lists and not with their product. */
const CANDIDATES = 6;
/** How many entries of the index one search may read, starting with its rarest runs of letters. */
const MOST_ENTRIES = 600;

function trigramsOf({ words, letters }: Name): string[] {
  const trigrams = new Set(words.map((word) => ` ${word.slice(0, 2)}`));
  for (let at = 0; at + 3 <= letters.length; at++) trigrams.add(letters.slice(at, at + 3));
  return [...trigrams];
}

/** Gives a search for the names that share the most runs of three letters with another, by their places in the list. */
export function candidateFinder(names: Name[]): (name: Name) => number[] {
  const index = new Map<string, number[]>();
  names.forEach((name, place) => {
    for (const trigram of trigramsOf(name)) {
      const places = index.get(trigram);
      if (places) places.push(place);
      else index.set(trigram, [place]);
    }
  });
  const shared = new Uint8Array(names.length);

  return (name) => {
    const lists = trigramsOf(name).map((trigram) => index.get(trigram) ?? []);
    const met: number[] = [];
    let entries = 0;
    for (const places of lists.sort((a, b) => a.length - b.length)) {
      if (entries > MOST_ENTRIES) break;
      entries += places.length;
      for (const place of places) if (shared[place]!++ === 0) met.push(place);
    }
    const best: number[] = [];
    for (const place of met) {
      let rank = best.length;
      while (rank > 0 && shared[best[rank - 1]!]! < shared[place]!) rank--;
      if (rank === CANDIDATES) continue;
      best.splice(rank, 0, place);
      if (best.length > CANDIDATES) best.pop();
    }
    for (const place of met) shared[place] = 0;
    return best;
  };
}
