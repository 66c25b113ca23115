import { MIB } from '../../../join/limits';
import { entryOrder, type Entry, type EntryRun } from '../../intermediate/entries';
import type { Budget } from '../../runtime/budget';
import type { Extent } from '../../runtime/portions';
import { Store } from '../../runtime/store';
import { pause, type Task } from '../../runtime/task';

const HELD_BYTES = 64 * MIB;
/** Between two pauses. */
const STEP = { entries: 20_000, length: MIB / 4 };

interface Cursor {
  /** The rest of a run, and of its current piece. Both are reversed, to be taken from the end. */
  pieces: Extent[];
  entries: Entry[];
}

/** Merges sorted runs, some entries at a time. They wait in a store of their own, since the run's is never freed. */
export async function* mergeRuns(
  budget: Budget,
  runs: AsyncIterable<EntryRun>,
  task: Task,
  descending?: boolean,
): AsyncGenerator<Entry[]> {
  const store = Store.create({ ...budget, threads: 1, storeBytes: Math.min(budget.storeBytes, HELD_BYTES) });
  const nextPiece = (pieces: Extent[]): Entry[] =>
    pieces.length === 0 ? [] : (JSON.parse(store.get(pieces.pop()!).toString()) as Entry[]).reverse();
  const compare = entryOrder(descending);
  const byHead = (a: Cursor, b: Cursor): number => compare(a.entries.at(-1)!, b.entries.at(-1)!);
  try {
    const heap: Cursor[] = [];
    for await (const run of runs) {
      const pieces = run.map((piece) => store.putOftenRead(Buffer.from(piece))).reverse();
      if (pieces.length > 0) heap.push({ entries: nextPiece(pieces), pieces });
      await pause(task);
    }
    heap.sort(byHead);
    while (heap.length > 0) {
      const merged: Entry[] = [];
      for (let length = 0; heap.length > 0 && merged.length < STEP.entries && length < STEP.length;) {
        const first = heap[0]!;
        const entry = first.entries.pop()!;
        merged.push(entry);
        length += entry[0].length + (entry[3]?.length ?? 0);
        if (first.entries.length === 0) first.entries = nextPiece(first.pieces);
        const sinking = first.entries.length > 0 ? first : heap.pop()!;
        if (heap.length > 0) sink(heap, sinking, byHead);
      }
      yield merged;
      await pause(task);
    }
  } finally {
    await store.spill.close();
  }
}

/** Puts an item in place of a heap's first. */
function sink<Item>(heap: Item[], item: Item, compare: (a: Item, b: Item) => number): void {
  let at = 0;
  for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
    if (child + 1 < heap.length && compare(heap[child + 1]!, heap[child]!) < 0) child++;
    if (compare(item, heap[child]!) <= 0) break;
    heap[at] = heap[child]!;
  }
  heap[at] = item;
}

/** The entries' places, of which there are `most` at most. */
export async function placesOf(merged: AsyncIterable<Entry[]>, most: number): Promise<Uint32Array> {
  const places = new Uint32Array(most);
  let count = 0;
  for await (const entries of merged) for (const entry of entries) places[count++] = entry[2];
  return count === most ? places : places.slice(0, count);
}
