// Turns a split of the side that every mapper holds into entries for its hash table.
import type { KeyColumn } from '../../join/keys/keying';
import { keyMaker } from '../../kernel/keys';
import { openSplit } from '../../tables/formats/splitReaders';
import { buffered, type SplitOutcome, type SplitTask } from '../intermediate/intake';
import { keeperIn, type Tools } from '../runtime/tools';

export interface HeldTask extends SplitTask {
  keying: KeyColumn[];
  /** A buffer to leave the entries in. */
  home: Uint8Array;
}

export interface HeldOutput extends SplitOutcome {
  /** Those of each intake. */
  entries: Uint8Array[];
}

export async function readHeld({ kernel }: Tools, task: HeldTask): Promise<HeldOutput> {
  const batches = await openSplit(task.split);
  const keysOf = keyMaker(kernel, task.keying);
  const kept = keeperIn(task.home);
  const { entries, intakes }: Omit<HeldOutput, 'notes'> = { entries: [], intakes: [] };
  for (const { records, intake } of buffered(kernel, batches, task, 0)) {
    entries.push(kept(kernel.view(kernel.exports.tableEntries(records, keysOf(records), intake.bytes))));
    intakes.push(intake);
  }
  return { entries, intakes, notes: batches.notes };
}
