// The side that every mapper holds: read once, stored, and made into a hash table by each thread that maps.
import type { KeyColumn } from '../../join/keys/keying';
import type { Key } from '../../join/keys/keys';
import { EXAMPLES_PER_FINDING } from '../../join/problem';
import type { Side } from '../../join/sides';
import { keyMaker } from '../../kernel/keys';
import { countOf, readRecord } from '../../kernel/sorting';
import { HashTable, type TableGroups } from '../../kernel/table';
import { openSplit } from '../../tables/formats/splitReaders';
import { buffered, type Intake, type SplitTask } from '../intermediate/intake';
import { mostJoinedBytes } from '../runtime/budget';
import { resident, type Cached } from '../runtime/resident';
import type { Extent } from '../runtime/portions';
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
  const keysOf = keyMaker(kernel, task.keying);
  for (const { records, intake } of buffered(kernel, batches, task, 0)) {
    const made = kernel.view(kernel.exports.tableEntries(records, keysOf(records), intake.bytes));
    entries.push(task.isLarge ? store.putOnDisk(made) : store.put(made));
    intakes.push(intake);
  }
  return { entries, intakes, notes: batches.notes };
}

/** This thread's copy. */
export function tableOf({ store, budget }: Tools, held: Held): HashTable {
  const [, table] = resident(store, held, (kernel) => {
    kernel.reserve(held.bytes + 1.5 * mostJoinedBytes(budget));
    function* entries() {
      for (const some of held.entries) yield kernel.make(some.length, (target) => store.read(some, target));
    }
    return new HashTable(kernel, entries(), held.records);
  });
  return table;
}

/** Builds this thread's copy ahead of its first split. */
export const loadHeld = (tools: Tools, held: Held): void => void tableOf(tools, held);

export type HeldGroups = Omit<TableGroups, 'counts'> & { counts: Extent };

export function countHeld(tools: Tools, held: Held): HeldGroups {
  const { counts, ...rest } = tableOf(tools, held).groups;
  return { ...rest, counts: tools.store.put(counts) };
}

export interface HeldGroup {
  key: Key;
  /** Its first few. Lines count from their split's start. */
  records: { row: number; line: number }[];
}

export function nameHeld(tools: Tools, { held, groups }: { held: Held; groups: number[] }): HeldGroup[] {
  const table = tableOf(tools, held);
  return groups.map((group) => {
    const first = table.firstRecords(group, EXAMPLES_PER_FINDING);
    const records = Array.from({ length: countOf(table.kernel, first) }, (_, n) => readRecord(table.kernel, first, n));
    return { key: table.key(group), records: records.map(({ row, reader }) => ({ row, line: reader.line })) };
  });
}
