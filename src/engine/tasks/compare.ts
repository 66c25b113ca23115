import type { KeyColumn } from '../../join/keys/keying';
import { both, type Both } from '../../join/sides';
import { compareCells } from '../../kernel/compare';
import { ChangeMarks } from '../intermediate/changeMarks';
import { SegmentReader, type Segment } from '../intermediate/segment';
import type { Extent } from '../runtime/portions';
import type { Tools } from '../runtime/tools';
import { fetchRecords } from '../shuffle';

export interface CompareTask {
  /** No key repeats in it. */
  segment: Segment;
  /** For each shared column, how its cells compare, unless they do not. */
  columns: (Both<KeyColumn> | undefined)[];
}

export interface Compared {
  marks: Extent;
  /** The groups that changed: how many, how many in each column, and the first. */
  changed: number;
  perColumn: number[];
  first?: number;
}

/** About what it takes to list two cells and make their keys, in buffers that grow. */
const BYTES_PER_DOUBT = 64;

/** Marks the cells in which the two records of each of a segment's groups differ. */
export function compare(tools: Tools, { segment, columns }: CompareTask): Compared {
  const { kernel, store, budget } = tools;
  const reader = new SegmentReader(store, segment);
  const marks = ChangeMarks.blank(segment.groups, columns.length);
  const places = [...columns.keys()].filter((place) => columns[place]);
  const keying = places.map((place) => columns[place]!);
  const found: Omit<Compared, 'marks'> = { changed: 0, perColumn: columns.map(() => 0) };
  const most = Math.ceil(budget.splitBytes / BYTES_PER_DOUBT);

  for (let from = 0; from < segment.groups;) {
    kernel.exports.reset();
    const records = both((side) =>
      fetchRecords(tools, segment, side, from && reader.recordsBefore(from, side), segment.records[side]),
    );
    const { groups, differing } = compareCells(kernel, reader.sizes.subarray(2 * from), records, keying, most);
    places.forEach((place, n) => {
      found.perColumn[place]! += differing[n]!.length;
      for (const offset of differing[n]!) {
        const group = from + offset;
        if (!marks.hasChanged(group)) found.changed++;
        found.first = Math.min(found.first ?? group, group);
        marks.mark(group, place);
      }
    });
    from += groups;
  }
  return { ...found, marks: store.put(marks.bytes) };
}
