// The mapper of a map-side join: it looks each record up in its copy of the held side, and writes the rows at once.
import type { Rule } from '../../join/joinTypes';
import type { KeyColumn } from '../../join/keys/keying';
import { keysOf } from '../../kernel/keys';
import { RowWriter, type RowForm } from '../../kernel/rows';
import { renumber } from '../../kernel/sorting';
import type { WantedRows } from '../../kernel/table';
import { checkSpelling } from '../../tables/formats/delimited/writeText';
import { openSplit } from '../../tables/formats/splitReaders';
import { buffered, type SplitOutcome, type SplitTask } from '../intermediate/intake';
import { emptyVolume, rowsIn } from '../intermediate/segment';
import { noStrays, noteStrays, type Strays } from '../intermediate/strays';
import { reducer } from '../reduce';
import { mostJoinedBytes } from '../runtime/budget';
import { copiedTo, type Tools } from '../runtime/tools';
import { tableOf, type Held } from './heldSide';

/** Which of a split's rows to write, and how. A numbered row has its left record's number, or else one after them all. */
export interface Writing extends RowForm {
  rule: Rule;
  from: number;
  to: number;
}

export interface JoinTask extends SplitTask {
  held: Held;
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
  const table = tableOf(tools, held);
  const { kernel } = table;
  const batches = await openSplit(task.split);
  const { pieces, found, intakes }: Pick<JoinOutput, 'pieces' | 'found' | 'intakes'> = {
    pieces: [],
    found: [],
    intakes: [],
  };
  const strays = noStrays();
  let [rowsBefore, next, rowBytes, used] = [0, writing?.from ?? 0, 0, 0];

  const kept = (bytes: Uint8Array): Uint8Array => copiedTo(home.subarray(used, (used += bytes.length)), bytes);

  /** The rows of the next batch that are still due, if there is room for any. */
  function due({ rule, to, ...form }: Writing): WantedRows | undefined {
    const room = mostJoinedBytes(tools.budget) - rowBytes;
    if (next >= to || room <= 0) return undefined;
    const stretch = { from: next - rowsBefore, to: to - rowsBefore };
    return { ...stretch, side: streamed, rule: reducer(rule), writer: new RowWriter(kernel, form, room) };
  }

  for (const loaded of buffered(kernel, batches, task, 0)) {
    const { records, intake } = loaded;
    if (writing?.isNumbered) renumber(kernel, records, held.records);
    const keys = keysOf(kernel, records, keying);
    const wanted = writing && due(writing);
    const { groups, pairs } = table.join(records, keys, wanted);
    const alone = noteStrays(strays, kernel, loaded, groups, keying);
    const own = streamed === 'left' ? { matchedLeft: intake.records - alone, leftOnly: alone } : { rightOnly: alone };
    const volume = { ...emptyVolume(), pairs, ...own };
    intakes.push({ ...intake, volume });
    found.push(kept(kernel.view(groups)));
    if (!wanted) continue;

    const { written } = wanted.writer;
    checkSpelling(written);
    if (written.rows > 0) pieces.push({ mapper: intake.mapper, bytes: kept(written.bytes) });
    rowBytes += written.bytes.length;
    next += written.rows;
    rowsBefore += rowsIn(volume, writing.rule);
  }
  return { pieces, next, found, strays, intakes, notes: batches.notes };
}
