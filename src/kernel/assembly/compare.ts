// Compares the two records of each group, cell by cell. Most cells have the same bytes, and so need no match rules.
import { areEqual, Bytes } from './bytes';
import { CellIndex, endOf, FRAME, VALUE, valueAt, widthOf } from './records';
import { after, lengthOf, textOf } from './texts';

/** A column that both sides have, and lists of its cells that may differ. */
@unmanaged
class Column {
  left!: u32;
  right!: u32;
  /** Even the same bytes may mean two things. */
  isAlwaysInDoubt!: u32;
  groups!: Bytes;
  lefts!: Bytes;
  rights!: Bytes;
}

const COLUMN = offsetof<Column>();

/** Lists a cell, where it lies, as the first of a record. Making its key reads no frame, so it needs none. */
function addCell(records: Bytes, cell: usize): void {
  valueAt(records.extend(VALUE)).frame = cell - FRAME;
}

/**
 * Fills each column's lists from the groups that have a record of each side, until they hold `most` cells in all.
 * Returns how many groups it went through.
 */
export function listDoubtfulCells(sizes: Bytes, lefts: Bytes, rights: Bytes, columns: Bytes, most: u32): u32 {
  if (lefts.length === 0 || rights.length === 0) return u32(sizes.length / 8);
  const leftCells = new CellIndex(widthOf(valueAt(lefts.start).frame));
  const rightCells = new CellIndex(widthOf(valueAt(rights.start).frame));
  for (let at = columns.start; at < columns.end; at += COLUMN) {
    leftCells.track(changetype<Column>(at).left);
    rightCells.track(changetype<Column>(at).right);
  }

  let group: u32 = 0;
  let left = lefts.start;
  let right = rights.start;
  for (let size = sizes.start, listed: u32 = 0; size < sizes.end && listed < most; size += 8, group++) {
    const leftCount = load<u32>(size);
    const rightCount = load<u32>(size + 4);
    if (leftCount > 0 && rightCount > 0) {
      leftCells.read(valueAt(left).frame);
      rightCells.read(valueAt(right).frame);
      for (let at = columns.start; at < columns.end; at += COLUMN) {
        const column = changetype<Column>(at);
        const a = leftCells.cell(column.left);
        const b = rightCells.cell(column.right);
        if (!column.isAlwaysInDoubt && areEqual(a, endOf(a) - a, b, endOf(b) - b)) continue;
        column.groups.push(group);
        addCell(column.lefts, a);
        addCell(column.rights, b);
        listed++;
      }
    }
    left += leftCount * VALUE;
    right += rightCount * VALUE;
  }
  return group;
}

/** Those of the groups whose two keys differ. */
export function withUnequalKeys(groups: Bytes, leftKeys: Bytes, rightKeys: Bytes): Bytes {
  const unequal = new Bytes(groups.length);
  for (let at = groups.start, a = leftKeys.start, b = rightKeys.start; at < groups.end; at += 4) {
    if (!areEqual(textOf(a), lengthOf(a), textOf(b), lengthOf(b))) unequal.push(load<u32>(at));
    a = after(a);
    b = after(b);
  }
  return unequal;
}
