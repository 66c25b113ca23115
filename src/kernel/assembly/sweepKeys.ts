// The sort keys of a join that compares: the equal parts, the bytes 0 and 1, the first ordinal, and a tag.
// A 0 in the equal parts has a 2 after it, so groups stay together, and in the order of their keys.
import { allocate, Bytes, commonLength, copy } from './bytes';
import { Groups } from './merge';
import { after, closeText, lengthOf, LONGEST_VARINT, putText, textOf } from './texts';
import { NO_PARTITION, PARTITION_BYTES, partitionOf } from './keys';

const GROUP_END: u16 = 0x0100;

/**
 * `ordinals` has a `Bytes` for each comparison, and a record that lacks any of them has no key. The partition comes from
 * the equal parts alone. Where there are none, `onlyGroup` stands for them.
 */
export function sweepKeys(keys: Bytes, onlyGroup: Bytes, ordinals: Bytes, tag: u8, reducers: u32): Bytes {
  const cursors = new Bytes(ordinals.length);
  for (let at = ordinals.start; at < ordinals.end; at += 4) cursors.push(u32(load<Bytes>(at).start));
  const swept = new Bytes(2 * (keys.length + load<Bytes>(ordinals.start).length));

  for (let key = keys.start; key < keys.end; key = after(key)) {
    const ordinal = load<usize>(cursors.start);
    const start = onlyGroup.length > 0 ? onlyGroup.start : textOf(key) + PARTITION_BYTES;
    const end = onlyGroup.length > 0 ? onlyGroup.end : after(key);
    let hasKey = start < end;
    for (let cursor = cursors.start; cursor < cursors.end; cursor += 4) {
      if (lengthOf(load<usize>(cursor)) === 0) hasKey = false;
      store<usize>(cursor, after(load<usize>(cursor)));
    }

    const most = LONGEST_VARINT + PARTITION_BYTES + 2 * (end - start) + lengthOf(ordinal) + 3;
    let out = swept.reserve(swept.end, most) + 1;
    store<u16>(out, hasKey ? partitionOf(start, end, reducers) : NO_PARTITION);
    out += PARTITION_BYTES;
    if (hasKey) {
      for (let at = start; at < end; at++) {
        store<u8>(out++, load<u8>(at));
        if (load<u8>(at) === 0) store<u8>(out++, 2);
      }
      store<u16>(out, GROUP_END);
      out = copy(out + 2, textOf(ordinal), lengthOf(ordinal));
      store<u8>(out++, tag);
    }
    swept.end = closeText(swept.end, out);
  }
  return swept;
}

/**
 * A merge takes each value for a key of its own. This puts those of a group together again, as Hadoop's grouping
 * comparator does. For each left record it gives how many right ones come before it, unless there are none: a hot
 * value is all of one side, and may have any number of records.
 */
export function regroup(groups: Groups): Bytes {
  const values = groups.sizes;
  const keys = groups.keys;
  const bounds = groups.keyBounds;
  const ends = new Bytes(values.length / 2);
  groups.sizes = new Bytes(values.length);
  groups.keys = new Bytes(keys.length);
  groups.keyBounds = new Bytes(bounds.length);
  groups.keyBounds.push(0);
  let first: usize = 0;
  let length: usize = 0;
  let sizes: usize = 0;
  let rights: u32 = 0;
  for (let value = values.start, bound = bounds.start; value < values.end; value += 8, bound += 4) {
    const key = keys.start + load<u32>(bound);
    if (length === 0 || commonLength(key, first, length) < length) {
      first = key;
      length = addGroupKey(groups, key) - key;
      store<u64>((sizes = groups.sizes.extend(8)), 0);
    }
    // Both counts at once.
    store<u64>(sizes, load<u64>(sizes) + load<u64>(value));
    rights += load<u32>(value + 4);
    if (groups.rightPieces.length > 0) for (let lefts = load<u32>(value); lefts > 0; lefts--) ends.push(rights);
  }
  return ends;
}

/** Adds the equal parts of a sort key, and returns where its ordinal starts. */
function addGroupKey(groups: Groups, at: usize): usize {
  for (; load<u16>(at) !== GROUP_END; at += load<u8>(at) === 0 ? 2 : 1) store<u8>(groups.keys.extend(1), load<u8>(at));
  groups.keyBounds.push(u32(groups.keys.length));
  return at + 2;
}

/** Some lists of as many cells each, a record's cells together, for the records that `order` names. */
export function interleave(lists: Bytes, count: u32, order: Bytes): Bytes {
  const width = u32(lists.length / 4);
  const starts = allocate(4 * width * count);
  const cells = new Bytes(16 * width * count);
  for (let list: u32 = 0; list < width; list++) {
    let cell = load<Bytes>(lists.start + 4 * list).start;
    for (let n: u32 = 0; n < count; n++, cell = after(cell)) store<usize>(starts + 4 * (n * width + list), cell);
  }
  for (let next = order.start; next < order.end; next += 4) {
    for (let list: u32 = 0; list < width; list++) {
      const cell = load<usize>(starts + 4 * (load<u32>(next) * width + list));
      cells.end = putText(cells.reserve(cells.end, after(cell) - cell), textOf(cell), lengthOf(cell));
    }
  }
  return cells;
}
