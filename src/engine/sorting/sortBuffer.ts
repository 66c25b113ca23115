import type { Side } from '../../join/description';
import { ByteArena } from '../../tables/bytes';
import type { Plan } from '../plan';
import { appendEntry, type Origin } from './entry';
import { KeySort, MOST_KEYS } from './keySort';
import type { RunWriter, SortedRun } from './sortedRun';

/** About what sorting an entry takes besides its own bytes. */
const ENTRY_OVERHEAD = 32;
/** How many entries are fetched from memory at once. */
const BATCH = 32;

/** Gathers entries, and writes them out as a sorted run whenever it is full. Equal keys keep their order. */
export class SortBuffer {
  /** The key of the entry that is added next. */
  readonly key = new ByteArena();
  private readonly entries: ByteArena;
  private readonly fullBytes: number;
  private readonly bounds: Int32Array;
  private readonly keySort: KeySort;
  private readonly batch = new Int32Array(3 * BATCH);
  private count = 0;
  private side: Side = 'left';
  private runs: SortedRun[] = [];

  constructor(
    private readonly writer: RunWriter,
    { splitBytes }: Plan,
  ) {
    const capacity = Math.min(MOST_KEYS, Math.ceil(splitBytes / ENTRY_OVERHEAD));
    // With their keys and origins, the records of a split take up to about twice its room.
    this.fullBytes = 2 * splitBytes;
    this.entries = new ByteArena(Buffer.allocUnsafe(this.fullBytes + (splitBytes >> 3)));
    this.bounds = new Int32Array(capacity + 1);
    this.keySort = new KeySort(capacity);
  }

  begin(side: Side): void {
    this.side = side;
    this.runs = [];
    this.entries.length = this.count = 0;
  }

  add(origin: Origin, value: DataView, start: number, end: number): void {
    const { entries, key, count } = this;
    const { starts, ends } = this.keySort;
    ends[count] = (starts[count] = appendEntry(entries, key, origin, value, start, end)) + key.length;
    this.bounds[++this.count] = entries.length;
    if (this.count === starts.length || entries.length >= this.fullBytes) this.spill();
  }

  finish(): SortedRun[] {
    if (this.count > 0) this.spill();
    return this.runs;
  }

  private spill(): void {
    const { writer, count } = this;
    this.keySort.sort(this.entries.data.view, count);
    writer.begin(this.side);
    this.writeAll(count);
    this.runs.push(writer.finish());
    this.entries.length = this.count = 0;
  }

  private writeAll(count: number): void {
    for (let first = 0; first < count; first += BATCH) this.write(first, Math.min(BATCH, count - first));
  }

  /** Sorted entries lie far apart. Touching a batch of them in a tight loop has the processor wait for all at once. */
  private write(first: number, count: number): void {
    const { bounds, batch, writer, keySort } = this;
    const { data } = this.entries;
    for (let n = 0; n < count; n++) {
      const index = keySort.indexAt(first + n);
      batch[3 * n] = bounds[index]!;
      batch[3 * n + 1] = bounds[index + 1]!;
    }
    const { view } = data;
    for (let n = 0; n < 3 * count; n += 3) batch[n + 2] = view.getUint8(batch[n]!) + view.getUint8(batch[n + 1]! - 1);
    for (let n = 0; n < 3 * count; n += 3) writer.add(data, batch[n]!, batch[n + 1]!);
  }
}
