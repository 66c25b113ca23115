// The mapper of a map-side join. It writes a few records' rows while their partners are still in the nearest cache.
import { NO_ROW, Pairings, rowsFor } from './blocks';
import { Bytes } from './bytes';
import { lookUp } from './lookUp';
import { TOGETHER } from './prefetch';
import { VALUE } from './records';
import { RowWriter, writeBlocks } from './rows';
import { Group, Table } from './table';

/** How many partners the last records found, all together. */
export let pairCount: f64 = 0;

/** Which of the records' rows to write, from one up to another, and how. Each record is a group with its partners. */
export class Wanted {
  readonly pairings: Pairings;

  constructor(
    readonly writer: RowWriter,
    readonly areLeft: bool,
    readonly rule: Bytes,
    from: f64,
    to: f64,
  ) {
    this.pairings = new Pairings(i64(from), i64(to), u32(VALUE), TOGETHER);
  }
}

export function wantRows(writer: RowWriter, areLeft: bool, rule: Bytes, from: f64, to: f64): Wanted {
  return new Wanted(writer, areLeft, rule, from, to);
}

/** Gives each record's group in the table, ALONE or KEYLESS. */
export function joinRecords(table: Table, values: Bytes, keys: Bytes, wanted: Wanted | null): Bytes {
  const groups = new Bytes((values.length / VALUE) * 4);
  pairCount = 0;
  for (let value = values.start, key = keys.start; value < values.end; value += TOGETHER * VALUE) {
    const found = groups.extend(4 * min(TOGETHER, (values.end - value) / VALUE));
    key = lookUp(table, key, found, groups.end);
    if (wanted && !wanted.pairings.isFull) writeRows(wanted, value, found, groups.end);
    nameGroups(found, groups.end);
  }
  return groups;
}

/** The held side has no rows of its own, so a record makes its pairs, or one row by itself, or none. */
function writeRows(wanted: Wanted, value: usize, found: usize, end: usize): void {
  const pairings = wanted.pairings;
  const isLeft = wanted.areLeft;
  for (let own = u32(value); found < end; found += 4, own += u32(VALUE)) {
    const group = load<Group>(found);
    const rows = rowsFor(wanted.rule, group.count > 0);
    const makesPairs = rows.pairs !== NO_ROW;
    const layout = makesPairs ? rows.pairs : isLeft ? rows.lefts : rows.rights;
    if (layout === NO_ROW) continue;
    const partners = u32(group.records);
    const count = makesPairs ? group.count : 0;
    if (isLeft) inline.always(pairings.add(layout, own, 1, partners, count));
    else inline.always(pairings.add(layout, partners, count, own, 1));
  }
  writeBlocks(wanted.writer, pairings.blocks);
  pairings.blocks.end = pairings.blocks.start;
}

/** Puts each group's id in its place. */
function nameGroups(found: usize, end: usize): void {
  let pairs: u64 = 0;
  for (; found < end; found += 4) {
    const group = load<Group>(found);
    pairs += group.count;
    store<i32>(found, group.id);
  }
  pairCount += f64(pairs);
}

/** Adds one to a group's count for each record that found it. */
export function countEach(groups: Bytes, counts: Bytes): void {
  for (let at = groups.start, end = groups.end, first = counts.start; at < end; at += 4) {
    const group = load<i32>(at);
    const count = first + 4 * max(group, 0);
    store<u32>(count, load<u32>(count) + u32(group >= 0));
  }
}
