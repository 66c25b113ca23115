/** Renames repeats. A name that needs no change keeps it, wherever it stands. */
export function distinctNames(names: string[], rename: (index: number, attempt: number) => string): string[] {
  const taken = new Set(names);
  const seen = new Set<string>();
  // Each series of new names is counted by itself: `id_right`, `id_right_2`, … apart from `id_cities`, …
  const attempts = new Map<string, number>();
  return names.map((name, index) => {
    if (!seen.has(name)) {
      seen.add(name);
      return name;
    }
    const series = rename(index, 1);
    let attempt = attempts.get(series) ?? 1;
    let chosen;
    while (taken.has((chosen = rename(index, attempt)))) attempt++;
    attempts.set(series, attempt + 1);
    taken.add(chosen);
    return chosen;
  });
}

/** A column's claim to a name. Of those that want the same one, the lowest rank keeps it. */
export interface NameClaim {
  name: string;
  rank: number;
  /** What it adds to its name if it must yield. Left out, a number. */
  suffix?: string;
}

export function settleNames(claims: NameClaim[]): string[] {
  const ranked = claims.map((claim, place) => ({ ...claim, place })).sort((a, b) => a.rank - b.rank);
  const names: string[] = [];
  distinctNames(
    ranked.map(({ name }) => name),
    (index, attempt) => {
      const { name, suffix } = ranked[index]!;
      if (suffix === undefined) return `${name}_${attempt + 1}`;
      return attempt === 1 ? `${name}_${suffix}` : `${name}_${suffix}_${attempt}`;
    },
  ).forEach((name, index) => (names[ranked[index]!.place] = name));
  return names;
}
