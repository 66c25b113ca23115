import type { GroupSize } from '../../join/joinTypes';
import { NO_KEY, type Key } from '../../join/keys/keys';
import { EXAMPLES_PER_FINDING } from '../../join/problem';
import { both, type Both, type Side } from '../../join/sides';
import type { Strays } from '../intermediate/strays';
import type { Tally } from '../intermediate/tally';
import { placeOf, type SplitPlace } from '../phases/stages';
import type { KeyGroups } from './keyGroups';
import type { LinePlace, NamedGroups } from './joined';

interface Listed {
  key: Key;
  size: GroupSize;
  places: Both<LinePlace[]>;
}

/** A few groups whose records never met in a shuffle, beside those of a shuffle if there was one. */
export class ListedGroups implements NamedGroups {
  private readonly listed = new Map<number, Listed>();

  /** The numbers from `nextGroup` on are free. */
  constructor(
    private nextGroup: number,
    private readonly shuffled?: KeyGroups,
  ) {}

  list(group: number, key: Key, size: Both<number>): Listed {
    const listed = { key, size: { ...size, keyless: key === NO_KEY }, places: both((): LinePlace[] => []) };
    this.listed.set(group, listed);
    return listed;
  }

  /** Counts the records that their mappers knew to have no partner, and lists the first of them. */
  addStrays(tally: Tally, side: Side, { alone, keyless, examples }: Strays, splits: SplitPlace[]): void {
    tally.addStrays(side, alone, keyless);
    for (const { key, row, line } of examples) {
      const group = this.find(key) ?? this.nextGroup++;
      const isNew = !this.listed.has(group);
      const { places } = this.listed.get(group) ?? this.listAnew(group, key);
      places[side].push(placeOf(splits, row, line));
      if (isNew && key !== NO_KEY) tally.unmatched[side].absorb({ count: 1, best: [{ group, size: 1 }] }, 0);
    }
  }

  size(group: number): GroupSize {
    return this.listed.get(group)?.size ?? this.shuffled!.size(group);
  }

  key(group: number): Key {
    return this.listed.get(group)?.key ?? this.shuffled!.key(group);
  }

  find(key: Key): number | undefined {
    return [...this.listed].find(([, listed]) => listed.key === key)?.[0] ?? this.shuffled?.find(key);
  }

  origin(group: number, side: Side, n: number): LinePlace {
    const places = this.listed.get(group)?.places[side];
    return places ? (places[n] ?? {}) : this.shuffled!.origin(group, side, n);
  }

  /** The shuffle may have the other side's records of it, where they have no key. */
  private listAnew(group: number, key: Key): Listed {
    const known = this.shuffled && group < this.shuffled.count ? this.shuffled : undefined;
    const size = known?.size(group) ?? both(() => 0);
    const listed = this.list(group, key, size);
    listed.places = both((side) =>
      Array.from({ length: Math.min(size[side], EXAMPLES_PER_FINDING) }, (_, n) => known!.origin(group, side, n)),
    );
    return listed;
  }
}
