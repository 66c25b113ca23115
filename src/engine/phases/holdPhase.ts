import { MIB } from '../../join/limits';
import { JoinError } from '../../join/problem';
import { TableBuilder, type HashTable } from '../../kernel/table';
import { message } from '../../messages';
import type { SplitTask } from '../intermediate/intake';
import type { OnDone } from '../runtime/task';
import type { Engine } from '../tasks';
import { eachSplit, type InputPass } from './inputPass';
import type { Held } from './stages';

/** Reads a side into a hash table, and stops as soon as that would not fit. */
export async function holdPhase(engine: Engine, pass: InputPass, onDone: OnDone): Promise<[HashTable, Held]> {
  const { side, table, keying } = pass.input;
  const builder = new TableBuilder();
  const room = engine.budget.heldBytes;
  async function read(task: SplitTask) {
    const home = engine.borrow();
    return { ...(await engine.perform('readHeld', { ...task, keying, home })), home };
  }
  for await (const { entries, intakes, home } of eachSplit(engine, [pass], read, onDone)) {
    entries.forEach((some, n) => builder.add(some, intakes[n]!.records));
    engine.giveBack(home);
    if (builder.bytes <= room) continue;
    const what = message('heldTooLarge', { file: table.info.name, mebibytes: Math.round((10 * room) / MIB) / 10 });
    throw new JoinError(what);
  }
  return [builder.build(), { side, records: builder.records, bytes: builder.bytes }];
}
