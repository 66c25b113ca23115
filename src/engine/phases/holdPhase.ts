import { MIB } from '../../join/limits';
import { JoinError } from '../../join/problem';
import { tableBytes } from '../../kernel/table';
import { message } from '../../messages';
import type { SplitTask } from '../intermediate/intake';
import { eachSplit, type InputPass } from './inputPass';
import { newCached } from '../runtime/resident';
import type { OnDone } from '../runtime/task';
import type { Engine } from '../tasks';
import type { Held } from '../tasks/heldSide';

/** Reads the side, and stops as soon as one copy of it would not fit. */
export async function holdPhase(engine: Engine, pass: InputPass, onDone: OnDone): Promise<Held> {
  const { side, table, keying } = pass.input;
  const held: Held = { ...newCached(), side, entries: [], records: 0, entryBytes: 0, bytes: tableBytes(0, 0) };
  const room = engine.budget.heldBytes;
  // Where the stored entries and a copy for each thread would crowd the memory, the entries wait on disk.
  const read = (task: SplitTask) =>
    engine.perform('readHeld', { ...task, keying, isLarge: (engine.budget.threads + 1) * held.bytes > room });
  for await (const { entries } of eachSplit(engine, [pass], read, onDone)) {
    for (const some of entries) held.entryBytes += some.length;
    held.entries.push(...entries);
    held.records = pass.records;
    held.bytes = tableBytes(held.entryBytes, pass.records);
    if (held.bytes <= room) continue;
    const what = message('heldTooLarge', { file: table.info.name, mebibytes: Math.round((10 * room) / MIB) / 10 });
    throw new JoinError(what);
  }
  return held;
}
