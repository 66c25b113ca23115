import { compareKeys } from './keyList';
import { KeyGroups } from './keyGroups';
import type { MapOutput } from './map';
import { checkpoint, type Task } from './task';

const RECORDS_PER_CHECKPOINT = 1 << 18;

/** Merges the mappers' sorted outputs, so that records with one key end up side by side. */
export async function shuffle(outputs: MapOutput[], reducers: number, task: Task): Promise<KeyGroups> {
  const total = outputs.reduce((sum, { sorted }) => sum + sorted.length, 0);
  const mappers = new Uint32Array(total);
  const records = new Uint32Array(total);
  const starts = new Uint32Array(total + 1);
  const merge = new Merge(outputs);
  let groups = 0;

  for (let position = 0; position < total; position++) {
    if (position % RECORDS_PER_CHECKPOINT === 0) await checkpoint(task, 'shuffle', position / total);
    const { mapper, record, output } = merge.least;
    const previous = position - 1;
    if (
      position === 0 ||
      compareKeys(output.keys, record, outputs[mappers[previous]!]!.keys, records[previous]!) !== 0
    ) {
      starts[groups++] = position;
    }
    mappers[position] = mapper;
    records[position] = record;
    merge.advance();
  }
  starts[groups] = total;
  return new KeyGroups(outputs, reducers, mappers, records, starts.slice(0, groups + 1));
}

interface Cursor {
  mapper: number;
  output: MapOutput;
  /** The cursor's place in `output.sorted`, and the record there. */
  at: number;
  record: number;
}

/** Equal keys come out in mapper order, which is input order. That is what makes a result repeatable. */
function compareCursors(a: Cursor, b: Cursor): number {
  return (
    a.output.partitions[a.record]! - b.output.partitions[b.record]! ||
    compareKeys(a.output.keys, a.record, b.output.keys, b.record) ||
    a.mapper - b.mapper
  );
}

/** A binary heap with one cursor for each mapper. */
class Merge {
  private readonly heap: Cursor[];

  constructor(outputs: MapOutput[]) {
    this.heap = outputs
      .map((output, mapper) => ({ mapper, output, at: 0, record: output.sorted[0]! }))
      .sort(compareCursors);
  }

  get least(): Cursor {
    return this.heap[0]!;
  }

  advance(): void {
    const { heap } = this;
    let cursor = this.least;
    if (++cursor.at < cursor.output.sorted.length) cursor.record = cursor.output.sorted[cursor.at]!;
    else cursor = heap.pop()!;
    if (heap.length === 0) return;

    let slot = 0;
    for (let child = 1; child < heap.length; child = 2 * slot + 1) {
      if (child + 1 < heap.length && compareCursors(heap[child + 1]!, heap[child]!) < 0) child++;
      if (compareCursors(cursor, heap[child]!) < 0) break;
      heap[slot] = heap[child]!;
      slot = child;
    }
    heap[slot] = cursor;
  }
}
