// The mapper of a map-side join: it looks each record up in its copy of the held side, and writes the rows at once.
import type { Rule } from '../../join/joinTypes';
import type { KeyColumn } from '../../join/keys/keying';
import type { Side } from '../../join/sides';
import { keysOf } from '../../kernel/keys';
import { blocksOf, writeRows, type PackedLayouts, type Spelling, type StreamedRows } from '../../kernel/rows';
import { renumber, someOf } from '../../kernel/sorting';
import { checkSpelling } from '../../tables/formats/delimited/writeText';
import { openSplit } from '../../tables/formats/splitReaders';
import { buffered, type SplitOutcome, type SplitTask } from '../intermediate/intake';
import { LAYOUT } from '../intermediate/layouts';
import { emptyVolume, rowsIn } from '../intermediate/segment';
import { noStrays, noteStrays, type Strays } from '../intermediate/strays';
import { mostRowBytes } from '../runtime/budget';
import { copiedTo, type Tools } from '../runtime/tools';
import { tableOf, type Held } from './heldSide';

/** Which of a split's rows to write, and how. `home` is a buffer to leave them in. */
export interface Writing {
  rule: Rule;
  from: number;
  to: number;
  layouts: PackedLayouts;
  spelling: Spelling;
  /** Each row has its left record's number, and those that have none a number after all of them. */
  isNumbered: boolean;
  home: Uint8Array;
}

export interface JoinTask extends SplitTask {
  held: Held;
  keying: KeyColumn[];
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
  /** The held group that each record found, or one of `STRAY`. */
  found: Int32Array[];
  strays: Strays;
}

/** What a streamed record gives when it finds partners, and when it finds none. */
const rowsUnder = ({ matched, unmatched }: Rule, side: Side): StreamedRows => ({
  side,
  matched: { pairs: LAYOUT.pair, 'left once': LAYOUT.leftOnce, nothing: undefined }[matched],
  once: matched === 'left once',
  alone: unmatched[side] ? LAYOUT[`${side}Only`] : undefined,
});

export async function joinSplit({ store, budget }: Tools, task: JoinTask): Promise<JoinOutput> {
  const { side: streamed, held, keying, writing } = task;
  const table = tableOf(store, held);
  const { kernel } = table;
  const batches = await openSplit(task.split);
  const { pieces, found, intakes }: Pick<JoinOutput, 'pieces' | 'found' | 'intakes'> = {
    pieces: [],
    found: [],
    intakes: [],
  };
  const strays = noStrays();
  let [rowsBefore, next, used] = [0, writing?.from ?? 0, 0];

  for (const loaded of buffered(kernel, batches, task, 0)) {
    const { records, intake } = loaded;
    const { groups, partners, pairs } = table.lookUp(records, keysOf(kernel, records, keying));
    const alone = noteStrays(strays, kernel, loaded, groups, keying);
    const own = streamed === 'left' ? { matchedLeft: intake.records - alone, leftOnly: alone } : { rightOnly: alone };
    const volume = { ...emptyVolume(), pairs, ...own };
    intakes.push({ ...intake, volume });
    found.push(groups.slice());
    if (!writing) continue;

    const { rule, layouts, spelling, isNumbered, home } = writing;
    const [first, room] = [rowsBefore, mostRowBytes(budget) - used];
    rowsBefore += rowsIn(volume, rule);
    const end = Math.min(rowsBefore, writing.to);
    if (next >= end || room <= 0) continue;
    const blocks = blocksOf(kernel, partners, rowsUnder(rule, streamed), next - first, end - first);
    if (isNumbered) renumber(kernel, records, held.records);
    const fetch = (side: Side, from: number, to: number) =>
      someOf(kernel, side === streamed ? records : table.records, from, to);
    const written = writeRows(kernel, blocks, fetch, layouts, spelling, room, isNumbered, held.side);
    checkSpelling(written);
    pieces.push({ mapper: intake.mapper, bytes: copiedTo(home.subarray(used), written.bytes) });
    used += written.bytes.length;
    next += written.rows;
  }
  return { pieces, next, found, strays, intakes, notes: batches.notes };
}
