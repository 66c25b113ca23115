import { both, opposite, SIDES, type Both, type Side } from '../../join/sides';
import { EXAMPLES_PER_FINDING } from '../../join/problem';
import { Kernel } from '../../kernel/kernel';
import { GroupCounter, type HashTable } from '../../kernel/table';
import { countGroups } from '../../kernel/tally';
import { addStrays, noStrays } from '../intermediate/strays';
import { Tally, volumeOf } from '../intermediate/tally';
import type { InputPass } from '../phases/inputPass';
import { placeOf } from '../phases/stages';
import { ListedGroups } from './listedGroups';
import type { JoinOutput } from '../tasks/joinSplit';

/** So that the sizes, which are made for counting, take little memory. */
const GROUPS_AT_ONCE = 1 << 16;

/** How often each held key was found. With the strays, that gives the counts of all six join types. */
export class Matches {
  private readonly found: GroupCounter;
  private readonly strays = noStrays();

  constructor(
    private readonly table: HashTable,
    private readonly held: Side,
  ) {
    this.found = new GroupCounter(table.groups.counts.length);
  }

  add(split: JoinOutput, rowsBefore: number): void {
    for (const groups of split.found) this.found.add(groups);
    addStrays(this.strays, split.strays, rowsBefore);
  }

  tally(passes: Both<InputPass>) {
    const { table, held } = this;
    const { counts, keylessGroup } = table.groups;
    const tally = new Tally(1);
    if (keylessGroup < 0) this.count(tally, 0, counts.length);
    else {
      this.count(tally, 0, keylessGroup);
      this.count(tally, keylessGroup + 1, counts.length);
      tally.addStrays(held, 0, counts[keylessGroup]!);
    }

    const leaders = [
      tally.matched,
      tally.manyToMany,
      tally.unmatched[held],
      ...SIDES.map((side) => tally.repeated[side]),
    ];
    const named = [keylessGroup, ...leaders.flatMap(({ groups }) => groups)].filter((group) => group >= 0);
    const groups = new ListedGroups(counts.length);
    for (const group of named) {
      const { places } = groups.list(group, table.key(group), this.size(group));
      const first = table.firstRecords(group, EXAMPLES_PER_FINDING);
      places[held] = first.map(({ row, line }) => placeOf(passes[held].splits, row, line));
    }
    const streamed = opposite(held);
    groups.addStrays(tally, streamed, this.strays, passes[streamed].splits);
    return { tally, groups };
  }

  private get counts(): Both<Uint32Array> {
    return both((side) => (side === this.held ? this.table.groups.counts : this.found.counts));
  }

  private size(group: number): Both<number> {
    return both((side) => this.counts[side][group]!);
  }

  private count(tally: Tally, first: number, end: number): void {
    for (let at = first; at < end; at += GROUPS_AT_ONCE) this.countSome(tally, at, Math.min(end, at + GROUPS_AT_ONCE));
  }

  private countSome(tally: Tally, first: number, end: number): void {
    const { left, right } = both((side) => this.counts[side].subarray(first, end));
    const counts = Kernel.use((kernel) =>
      countGroups(kernel, kernel.exports.zip(kernel.load(left), kernel.load(right)), EXAMPLES_PER_FINDING),
    );
    tally.add(
      { partition: 0, keyless: false, volume: volumeOf(counts, false), records: counts.records },
      counts,
      first,
    );
  }
}
