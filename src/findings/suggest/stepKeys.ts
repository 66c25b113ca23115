import type { Schema } from '../../join/columns/columns';
import { originsOf } from '../../join/columns/origins';
import type { KeyCandidate } from '../../join/inputs/preview';
import type { Both } from '../../join/sides';
import type { Table } from '../../tables/table';
import { MAX_CANDIDATES, suggestKeys } from './keySuggestions';
import type { ScanOptions } from './scanTable';

interface StepInputs {
  tables: Both<Schema>;
  earlier: Table[];
  right: Table;
}

/** Keys for a chain's step, found without running those before it: the new input is compared with each earlier one. */
export async function suggestForStep(
  { tables, earlier, right }: StepInputs,
  options: ScanOptions,
): Promise<KeyCandidate[]> {
  if (!tables.left.joined) return suggestKeys({ left: earlier[0]!, right }, options);
  const origins = originsOf(tables).left;
  const repeats = [...earlier.keys()].filter((input) => earlier[input]!.info.name === right.info.name);
  // A table that is used again is wanted on another key than before, and not for its likeness to itself.
  const isFresh = (column: number): boolean => !origins[column]!.some(({ input }) => repeats.includes(input));

  const found: (KeyCandidate & { input: number })[] = [];
  for (const [input, left] of earlier.entries()) {
    if (repeats.includes(input)) continue;
    const placeOf = (name: string): number => {
      const own = left.info.columns.indexOf(name);
      return origins.findIndex((held) => held.some((origin) => origin.input === input && origin.index === own));
    };
    for (const candidate of await suggestKeys({ left, right }, options)) {
      const places = candidate.on.map((part) => placeOf(part.left));
      if (!places.every((place) => place >= 0 && isFresh(place))) continue;
      const on = candidate.on.map((part, n) => ({ ...part, left: tables.left.columns[places[n]!]! }));
      found.push({ ...candidate, on, input, measuredOn: left.info.name });
    }
  }

  const ranked = found.sort((a, b) => b.score - a.score);
  const keys = ranked.map(({ on }) => JSON.stringify(on));
  return ranked
    .filter((_, rank) => keys.indexOf(keys[rank]!) === rank)
    .slice(0, MAX_CANDIDATES)
    .map(({ input, ...candidate }) => ({
      ...candidate,
      agreesWithBest: candidate.agreesWithBest && input === ranked[0]!.input,
    }));
}
