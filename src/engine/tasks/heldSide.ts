// The side that every mapper holds: read once, stored, and made into a hash table by each thread that maps.
import type { KeyColumn } from '../../join/keys/keying';
import type { Key } from '../../join/keys/keys';
import { EXAMPLES_PER_FINDING } from '../../join/problem';
import type { Side } from '../../join/sides';
import { keysOf } from '../../kernel/keys';
import { countOf, readRecord } from '../../kernel/sorting';
import { HashTable, type TableGroups } from '../../kernel/table';
import { openSplit } from '../../tables/formats/splitReaders';
import { buffered, type Intake, type SplitTask } from '../intermediate/intake';
import { resident, type Cached } from '../runtime/resident';
import type { Extent } from '../runtime/portions';
import type { Store } from '../runtime/store';
import type { Tools } from '../runtime/tools';

export interface Held extends Cached {
  side: Side;
  entries: Extent[];
  records: number;
  entryBytes: number;
  /** Of one copy of the table. */
  bytes: number;
}

export async function readHeld({ kernel, store }: Tools, task: SplitTask & { keying: KeyColumn[]; isLarge: boolean }) {
  const batches = await openSplit(task.split);
  const [entries, intakes] = [[] as Extent[], [] as Intake[]];
  for (const { records, intake } of buffered(kernel, batches, task, 0)) {
    const made = kernel.view(kernel.exports.tableEntries(records, keysOf(kernel, records, task.keying), intake.bytes));
    entries.push(task.isLarge ? store.putOnDisk(made) : store.put(made));
    intakes.push(intake);
  }
  return { entries, intakes, notes: batches.notes };
}

/** This thread's copy. */
export function tableOf(store: Store, held: Held): HashTable {
  const [, table] = resident(store, held, (kernel) => {
    // The memory grows once. Each time that it does, V8 may collect its garbage.
    const all = kernel.exports.newBytes(held.entryBytes);
    function* entries() {
      for (const some of held.entries) {
        const start = kernel.lengthOf(all);
        store.read(some, kernel.extend(all, some.length));
        yield kernel.exports.partOf(all, start, start + some.length);
      }
    }
    return new HashTable(kernel, entries(), held);
  });
  return table;
}

/** Builds this thread's copy ahead of its first split. */
export const loadHeld = ({ store }: Tools, held: Held): void => void tableOf(store, held);

export type HeldGroups = Omit<TableGroups, 'counts'> & { counts: Extent };

export function countHeld({ store }: Tools, held: Held): HeldGroups {
  const { counts, ...rest } = tableOf(store, held).groups;
  return { ...rest, counts: store.put(counts) };
}

export interface HeldGroup {
  key: Key;
  /** Its first few. Lines count from their split's start. */
  records: { row: number; line: number }[];
}

export function nameHeld({ store }: Tools, { held, groups }: { held: Held; groups: number[] }): HeldGroup[] {
  const table = tableOf(store, held);
  return groups.map((group) => {
    const first = table.firstRecords(group, EXAMPLES_PER_FINDING);
    const records = Array.from({ length: countOf(table.kernel, first) }, (_, n) => readRecord(table.kernel, first, n));
    return { key: table.key(group), records: records.map(({ row, reader }) => ({ row, line: reader.line })) };
  });
}
