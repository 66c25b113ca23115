// Searching and sorting a finished run, a segment or a stretch of rows at a time.
import { CLOSENESS } from '../../join/run/search';
import { SIDES, type Side } from '../../join/sides';
import { sortKeyOf, sortKeyOfGroup } from '../../join/run/sortKeys';
import { BatchReader } from '../../kernel/batch';
import { framePlacesOf } from '../../kernel/sorting';
import { cellFinder } from '../intermediate/cellFinder';
import { sortedRun, type Entry, type EntryRun } from '../intermediate/entries';
import { SegmentReader, type Segment } from '../intermediate/segment';
import { makeRows, type RowsTask } from '../reduce';
import type { Tools } from '../runtime/tools';
import { fetchRecords } from '../shuffle';

/** For each group of a segment: how close its closest cell is, and which of its records has it, left ones first. */
export interface CellHits {
  closeness: Uint8Array;
  records: Uint32Array;
}

/** It gives nothing for a segment with no hit, so that a rare word takes no memory. */
export function searchCells(tools: Tools, { segment, wanted }: { segment: Segment; wanted: string }) {
  const { sizes } = new SegmentReader(tools.store, segment);
  const hits: CellHits = { closeness: new Uint8Array(segment.groups), records: new Uint32Array(segment.groups) };
  const closenessOf = cellFinder(wanted);
  SIDES.forEach((side, column) => {
    let [group, n] = [0, 0];
    eachRecord(tools, segment, side, (record) => {
      for (; n === sizes[2 * group + column]; group++) n = 0;
      const closeness = closenessOf(record);
      if (closeness > hits.closeness[group]!) {
        hits.closeness[group] = closeness;
        hits.records[group] = side === 'left' ? n : sizes[2 * group]! + n;
      }
      n++;
    });
  });
  return hits.closeness.some((closeness) => closeness !== CLOSENESS.none) ? hits : undefined;
}

/** In key order. It holds about a split of them. */
function eachRecord(tools: Tools, segment: Segment, side: Side, visit: (record: BatchReader) => void): void {
  const { kernel, budget } = tools;
  const count = segment.records[side];
  const step = Math.ceil((count * budget.splitBytes) / segment.bytes[side]);
  for (let from = 0; from < count; from += step) {
    kernel.exports.reset();
    const frames = framePlacesOf(kernel, fetchRecords(tools, segment, side, from, Math.min(count, from + step)));
    const record = new BatchReader(new Uint8Array(kernel.exports.memory.buffer));
    for (const frame of frames) {
      record.goToRecord(frame);
      visit(record);
    }
  }
}

export interface SortGroupsTask {
  segment: Segment;
  firstGroup: number;
  partCount: number;
  groups: number[];
  /** For each of those. */
  closeness: number[];
}

/** The closest first, and then by key. An entry's place is its group. */
export function sortGroups({ store }: Tools, task: SortGroupsTask): EntryRun {
  const { segment, firstGroup, partCount, groups, closeness } = task;
  const reader = new SegmentReader(store, segment);
  return sortedRun(
    groups.map((group, n): Entry => {
      const key = `${CLOSENESS.key - closeness[n]!}${sortKeyOfGroup(reader.key(group), partCount)}`;
      return [key, 0, firstGroup + group];
    }),
  );
}

export interface SiftTask extends RowsTask {
  /** Empty keeps every row. */
  wanted: string;
  sort?: { column: number; descending?: boolean };
  /** The place of its first row. */
  firstPlace: number;
  /** Given, ties go by this plus the row's place in its input. */
  firstTie?: number;
  /** An entry's content is then its cells, as JSON. */
  withCells: boolean;
}

/** The rows that hold the wanted text, in order. If they pass a task's size it stops, and says which row is next. */
export function siftRows(tools: Tools, task: SiftTask): { run: EntryRun; next: number } {
  const { wanted, sort, firstPlace, firstTie, withCells } = task;
  const { bytes, rows } = makeRows(tools, { ...task, isNumbered: true });
  const closenessOf = cellFinder(wanted);
  const [numbered, row] = [new BatchReader(bytes), new BatchReader(bytes)];
  const fromFirstCell = (): BatchReader => (row.goToRecord(numbered.next), row);
  const entries: Entry[] = [];
  for (let place = firstPlace; numbered.nextRecord(); place++) {
    if (wanted !== '' && closenessOf(fromFirstCell()) === CLOSENESS.none) continue;
    const key = sort ? sortKeyOf(cellAt(fromFirstCell(), sort.column), sort.descending) : '';
    const tie = firstTie === undefined ? 0 : firstTie + numbered.line;
    entries.push(withCells ? [key, tie, place, JSON.stringify(fromFirstCell().cells())] : [key, tie, place]);
  }
  return { run: sortedRun(entries, sort?.descending), next: task.from + rows };
}

function cellAt(record: BatchReader, column: number) {
  for (let n = 0; n <= column; n++) record.nextCell();
  return record.cell();
}
