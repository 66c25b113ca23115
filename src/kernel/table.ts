// The hash table of a map-side join. See assembly/table.ts.
import type { Key } from '../join/keys/keys';
import type { Side } from '../join/sides';
import type { Stretch } from './blocks';
import type { Handle, Keys, Records, Writer } from './exports';
import { copyBytes, Kernel } from './kernel';
import { countOf, readRecord } from './sorting';

/** In the place of a group, for a record that can have no partner. As in assembly/keys.ts. */
export const STRAY = { alone: -1, keyless: -2 };

const BUCKET = { bytes: 64, slots: 10 };
/** A record's address and count, and at most its share of a list. */
const INDEX_BYTES = 20;

/** With half of their slots taken, few run over. */
const bucketsFor = (records: number): number => Math.floor(records / (0.5 * BUCKET.slots)) + 1;

export interface Found {
  /** For each record: its group in the table, or one of `STRAY`. */
  groups: Handle;
  pairs: number;
}

/** Which rows of some streamed records to write. Each record is a group, with its partners. */
export interface WantedRows extends Stretch {
  side: Side;
  /** From `loadRule`. */
  rule: Handle;
  writer: Writer;
}

/** The groups of a table's records. Each is known by its first row. */
export interface TableGroups {
  /** For each row: how many records its group has, or 0 if it is not the first. */
  counts: Uint32Array;
  /** That of the records with no key, or -1. */
  keylessGroup: number;
  /** The most records that any other has. */
  mostPartners: number;
}

/** A table as it goes to another thread. None of it is copied. */
export interface SharedTable {
  memory: WebAssembly.Memory;
  table: Handle;
}

/** Gathers entries, as the kernel's `tableEntries` makes them, in a memory that threads can share. */
export class TableBuilder {
  private readonly kernel = Kernel.sharing();
  private readonly entries: Handle[] = [];
  private entryBytes = 0;
  records = 0;

  /** What the table will take. */
  get bytes(): number {
    return this.entryBytes + INDEX_BYTES * this.records + BUCKET.bytes * bucketsFor(this.records);
  }

  add(entries: Uint8Array, records: number): void {
    this.entries.push(this.kernel.load(entries));
    this.entryBytes += entries.length;
    this.records += records;
  }

  build(): HashTable {
    const { exports } = this.kernel;
    const table = exports.newTable(this.records, bucketsFor(this.records));
    for (const some of this.entries) exports.indexEntries(table, some);
    exports.listGroups(table);
    return new HashTable(this.kernel, table);
  }
}

/** It never changes, so any number of threads can read it at once. */
export class HashTable {
  constructor(
    readonly kernel: Kernel,
    private readonly table: Handle,
  ) {}

  static fromShared({ memory, table }: SharedTable): HashTable {
    return new HashTable(Kernel.sharing(memory), table);
  }

  share(): SharedTable {
    return { memory: this.kernel.exports.memory, table: this.table };
  }

  get groups(): TableGroups {
    const [counts, keylessGroup, mostPartners] = this.kernel.fields(this.table, 3);
    return { counts: this.kernel.numbers(counts!), keylessGroup: keylessGroup! | 0, mostPartners: mostPartners! };
  }

  /** Looks the records up, and writes any rows that are wanted. */
  join(records: Records, keys: Keys, rows?: WantedRows): Found {
    const { exports } = this.kernel;
    const wanted = rows && exports.wantRows(rows.writer, rows.side === 'left', rows.rule, rows.from, rows.to);
    return { groups: exports.joinRecords(this.table, records, keys, wanted ?? 0), pairs: exports.pairCount.value };
  }

  key(group: number): Key {
    return this.kernel.view(this.kernel.exports.groupKey(this.table, group)).toString();
  }

  /** Lines count from their split's start. */
  firstRecords(group: number, most: number): { row: number; line: number }[] {
    const { kernel } = this;
    const first = kernel.exports.firstRecords(this.table, group, most);
    return Array.from({ length: countOf(kernel, first) }, (_, n) => {
      const { row, reader } = readRecord(kernel, first, n);
      return { row, line: reader.line };
    });
  }
}

/** How often each of a table's groups was found. It has a kernel of its own. */
export class GroupCounter {
  private readonly kernel = Kernel.take();
  private readonly slots: Handle;
  private readonly uncounted: Handle;

  constructor(groups: number) {
    this.slots = this.kernel.make(4 * groups, (target) => target.fill(0));
    this.uncounted = this.kernel.exports.newBytes(2 * 4 * groups);
  }

  get counts(): Uint32Array {
    this.count();
    return this.kernel.numbers(this.slots);
  }

  /** Takes the bytes of a `Found`'s groups. */
  add(groups: Uint8Array): void {
    const { kernel, uncounted } = this;
    copyBytes(groups, kernel.extend(uncounted, groups.length));
    // Counting fetches every slot from memory, so it waits until there is as much to count.
    if (kernel.lengthOf(uncounted) >= kernel.lengthOf(this.slots)) this.count();
  }

  private count(): void {
    this.kernel.exports.countEach(this.uncounted, this.slots);
    this.kernel.exports.clear(this.uncounted);
  }
}
