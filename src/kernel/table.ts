// The hash table of a map-side join. See assembly/table.ts.
import type { Key } from '../join/keys/keys';
import { BatchReader } from './batch';
import type { Handle, Keys, Records } from './exports';
import type { Kernel } from './kernel';
import { countOf, PARTITION_BYTES } from './sorting';

/** In the place of a group, for a record that can have no partner. As in assembly/keys.ts. */
export const STRAY = { alone: -1, keyless: -2 };

const SLOT_BYTES = 8;
/** A record's place in the list, and its group's key and count. */
const INDEX_BYTES = 16;

/** At most two thirds of them are taken. */
const slotsFor = (records: number): number => 2 ** Math.ceil(Math.log2(1.5 * records + 1));

export const tableBytes = (entryBytes: number, records: number): number =>
  entryBytes + INDEX_BYTES * records + SLOT_BYTES * slotsFor(records);

export interface Found {
  /** For each record: its group in the table, or one of `STRAY`. It is good until the kernel next runs. */
  groups: Int32Array;
  /** For each record: the first of its partners among the table's records, and how many they are. */
  partners: Handle;
  pairs: number;
}

export class HashTable {
  /** Group by group, each in input order. */
  readonly records: Records;
  private readonly table: Handle;
  private readonly keys: Handle;
  private readonly sizes: Handle;

  constructor(
    readonly kernel: Kernel,
    entries: Handle,
    count: number,
  ) {
    this.table = kernel.exports.indexEntries(entries, count, slotsFor(count));
    [this.records, this.keys, this.sizes] = kernel.fields(this.table, 3) as [Records, Handle, Handle];
  }

  /** How many records each group has. */
  get counts(): Uint32Array {
    return this.kernel.numbers(this.sizes);
  }

  lookUp(records: Records, keys: Keys): Found {
    const { kernel } = this;
    const [groups, partners] = kernel.fields(kernel.exports.lookUp(this.table, keys, countOf(kernel, records)), 2);
    return { groups: kernel.signed(groups!), partners: partners!, pairs: kernel.exports.pairCount.value };
  }

  key(group: number): Key {
    const { kernel } = this;
    const rest = new Uint8Array(kernel.exports.memory.buffer, kernel.numbers(this.keys)[group]);
    const reader = new BatchReader(rest, rest.length);
    reader.nextCell();
    return reader.bytes.toString('utf8', reader.start + PARTITION_BYTES, reader.end);
  }

  /** Where a group starts among the records. */
  firstOf(group: number): number {
    return this.counts.subarray(0, group).reduce((sum, count) => sum + count, 0);
  }

  /** The group of the records that have no key, or -1. Its sort key is a cell with only a partition. */
  get keylessGroup(): number {
    const memory = new Uint8Array(this.kernel.exports.memory.buffer);
    return this.kernel.numbers(this.keys).findIndex((key) => memory[key] === PARTITION_BYTES + 1);
  }
}
