// The mapper of a map-side join: it looks each record up in the held side's table, and writes the rows at once.
import type { KeyColumn } from '../../join/keys/keying';
import { keyMaker } from '../../kernel/keys';
import { renumber } from '../../kernel/sorting';
import { HashTable, type SharedTable } from '../../kernel/table';
import { openSplit } from '../../tables/formats/splitReaders';
import { buffered, type SplitOutcome, type SplitTask } from '../intermediate/intake';
import { emptyVolume } from '../intermediate/segment';
import { noStrays, noteStrays, type Strays } from '../intermediate/strays';
import { mostJoinedBytes } from '../runtime/budget';
import { resident, type Cached } from '../runtime/resident';
import { keeperIn, type Tools } from '../runtime/tools';
import { DueRows, type Writing } from './dueRows';

export interface JoinTask extends SplitTask {
  held: Cached & SharedTable & { records: number };
  keying: KeyColumn[];
  /** A buffer to leave the rows in, and what was found. */
  home: Uint8Array;
  /** Left out, the rows are only counted. */
  writing?: Writing;
}

export interface Piece {
  mapper: number;
  bytes: Uint8Array;
}

export interface JoinOutput extends SplitOutcome {
  pieces: Piece[];
  /** Once the rows pass a task's size it only counts the rest. This is the first that it did not write. */
  next: number;
  /** Four bytes for each record: the held group that it found, or one of `STRAY`. */
  found: Uint8Array[];
  strays: Strays;
}

export async function joinSplit(tools: Tools, task: JoinTask): Promise<JoinOutput> {
  const { side: streamed, held, keying, home, writing } = task;
  const table = resident(tools.store, held, () => HashTable.fromShared(held));
  const { kernel } = table;
  const batches = await openSplit(task.split);
  const keysOf = keyMaker(kernel, keying);
  const due = writing && new DueRows(kernel, streamed, writing, mostJoinedBytes(tools.budget));
  const output: Omit<JoinOutput, 'next' | 'notes'> = { pieces: [], found: [], intakes: [], strays: noStrays() };
  const kept = keeperIn(home);

  for (const loaded of buffered(kernel, batches, task, 0)) {
    const { records, intake } = loaded;
    if (writing?.isNumbered) renumber(kernel, records, held.records);
    const wanted = due?.want();
    const { groups, pairs } = table.join(records, keysOf(records), wanted);
    const alone = noteStrays(output.strays, kernel, loaded, groups, keying);
    const own = streamed === 'left' ? { matchedLeft: intake.records - alone, leftOnly: alone } : { rightOnly: alone };
    const volume = { ...emptyVolume(), pairs, ...own };
    output.intakes.push({ ...intake, volume });
    output.found.push(kept(kernel.view(groups)));
    const written = wanted && due?.take(wanted, volume);
    if (written?.rows) output.pieces.push({ mapper: intake.mapper, bytes: kept(written.bytes) });
  }
  return { ...output, next: due?.next ?? 0, notes: batches.notes };
}
