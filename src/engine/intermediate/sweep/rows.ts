// The reducer of a join that compares. A group's rows are each left record's in turn, and then the right ones alone.
import { onlyRows, type Rule } from '../../../join/joinTypes';
import type { Extent } from '../../runtime/portions';
import type { Store } from '../../runtime/store';
import type { Tools } from '../../runtime/tools';
import { LAYOUT } from '../layouts';
import { rowsIn } from '../segment';
import { getJson, type CountedLeg, type Sweep } from './legs';
import { listPartners, type Listing } from './partners';

/** Takes a row: its `LAYOUT`, and the places in the segment of those records that such a row has. */
export type OnRow = (layout: number, left: number, right: number) => void;

interface Recent {
  address: number;
  sweep: Sweep;
  listing?: Listing & { leg: CountedLeg };
}

/** A thread's next rows are mostly near its last ones. */
const recents = new WeakMap<Store, Recent>();

function recentFor(store: Store, extent: Extent): Recent {
  const { address } = extent;
  if (recents.get(store)?.address !== address) recents.set(store, { address, sweep: getJson(store, extent) as Sweep });
  return recents.get(store)!;
}

export const sweepAt = (store: Store, extent: Extent): Sweep => recentFor(store, extent).sweep;

/** Gives a segment's rows from one up to another, counted from the start of one of its groups. It may reset the kernel. */
export function sweptRows(
  tools: Tools,
  extent: Extent,
  rule: Rule,
  { from, to, group = 0 }: { from: number; to: number; group?: number },
  onRow: OnRow,
): void {
  const recent = recentFor(tools.store, extent);
  const { legs } = recent.sweep;
  const walk = new Walk(tools, recent, from, to - from, onRow);
  if (legs.length === 1) return walk.through(legs[0]!, rule, group);
  // Where a group is cut must not change the order of its rows.
  for (const part of [{ ...rule, unmatched: { ...rule.unmatched, right: false } }, onlyRows('rightOnly', rule)])
    for (const leg of legs) walk.through(leg, part, 0);
}

class Walk {
  constructor(
    private readonly tools: Tools,
    private readonly recent: Recent,
    private toSkip: number,
    private toGive: number,
    private readonly onRow: OnRow,
  ) {}

  through(leg: CountedLeg, rule: Rule, firstGroup: number): void {
    if (this.toGive === 0 || this.skips(rowsIn(leg.volume, rule))) return;
    const { store } = this.tools;
    const [sizes, counts, ends] = [leg.sizes, leg.counts, leg.ends].map((extent) => store.getUint32s(extent));
    const taken = store.get(leg.taken);
    for (let group = 0, left = 0, right = 0; group < leg.groups && this.toGive > 0; group++) {
      const leftEnd = left + sizes![2 * group]!;
      const rightEnd = right + sizes![2 * group + 1]!;
      if (group >= firstGroup) {
        for (; left < leftEnd && this.toGive > 0; left++) this.ofLeft(leg, rule, left, counts!, ends!);
        for (; rule.unmatched.right && right < rightEnd && this.toGive > 0; right++)
          if (!taken[right] && !this.skips(1)) this.give(LAYOUT.rightOnly, 0, leg.first.right + right);
      }
      left = leftEnd;
      right = rightEnd;
    }
  }

  private ofLeft(leg: CountedLeg, rule: Rule, left: number, counts: Uint32Array, ends: Uint32Array): void {
    const count = counts[left]!;
    const place = leg.first.left + left;
    if (count === 0 || rule.matched !== 'pairs') {
      const isKept = count === 0 ? rule.unmatched.left : rule.matched === 'left once';
      if (isKept && !this.skips(1)) this.give(count === 0 ? LAYOUT.leftOnly : LAYOUT.leftOnce, place, 0);
      return;
    }
    if (this.skips(count)) return;
    if (this.recent.sweep.closest) return this.give(LAYOUT.pair, place, leg.first.right + ends[left]! - 1);

    const { from, starts, places } = this.listingWith(leg, counts, left);
    const first = starts[left - from]!;
    for (let n = this.toSkip; n < count && this.toGive > 0; n++) this.give(LAYOUT.pair, place, places[first + n]!);
    this.toSkip = 0;
  }

  private listingWith(leg: CountedLeg, counts: Uint32Array, left: number): Listing {
    const { tools, recent } = this;
    const { listing } = recent;
    if (listing?.leg === leg && left >= listing.from && left < listing.to) return listing;
    recent.listing = { ...listPartners(tools, leg, recent.sweep, counts, left), leg };
    return recent.listing;
  }

  /** Passes over the next so many rows, if none of them is wanted. */
  private skips(rows: number): boolean {
    if (rows > this.toSkip) return false;
    this.toSkip -= rows;
    return true;
  }

  private give(layout: number, left: number, right: number): void {
    this.toGive--;
    this.onRow(layout, left, right);
  }
}
