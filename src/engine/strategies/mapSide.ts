// The map-side join. Every mapper holds one input whole, and looks each record of the other up in it. Nothing is
// sorted or shuffled, and there are no reducers: the rows are made as the streamed input is read.
import type { Portion } from '../runtime/portions';
import { JoinError } from '../../join/problem';
import { both, opposite, type Both } from '../../join/sides';
import { allows, heldSide } from '../../join/strategies/strategies';
import { packLayouts } from '../../kernel/rows';
import { message } from '../../messages';
import { partName } from '../../tables/output/outputFile';
import type { Table } from '../../tables/table';
import type { SplitTask } from '../intermediate/intake';
import { rowsIn } from '../intermediate/segment';
import { eachSplit, InputPass } from '../phases/inputPass';
import { orderNumbered } from '../phases/orderPhase';
import type { RowRequest } from '../phases/reducePhase';
import { total } from '../phases/stages';
import type { Account, Joined, Part } from '../results/joined';
import { threadsBeside } from '../runtime/budget';
import { newCached } from '../runtime/resident';
import { checkpoint, within, type OnDone, type Task } from '../runtime/task';
import type { Engine } from '../tasks';
import { accountOf, prepare, type StrategySettings } from './job';
import { holdPhase } from '../phases/holdPhase';
import type { Writing } from '../tasks/dueRows';
import type { Piece } from '../tasks/joinSplit';
import { Matches } from '../results/matches';

type Form = Omit<Writing, 'from' | 'to'>;

export async function mapSide(
  engine: Engine,
  sources: Both<Table>,
  job: StrategySettings,
  task: Task,
): Promise<Joined> {
  if (!allows('map-side', job.type)) throw new JoinError(message('mapSideCannotBeFull'), { usage: true });
  const { heading, inputs, onMapped } = await prepare(engine, sources, job, task);
  const heldPass = new InputPass(engine, inputs[heldSide(job.type)]);
  const [table, held] = await holdPhase(engine, heldPass, onMapped);
  const shared = { ...newCached(), ...table.share(), records: held.records };
  const streamed = inputs[opposite(held.side)];
  const threads = threadsBeside(engine.budget, held.bytes);
  let account: Account | undefined;

  async function join(split: SplitTask, form?: Form, from = 0, to = Number.MAX_SAFE_INTEGER) {
    const [home, writing] = [engine.borrow(), form && { ...form, from, to }];
    const request = { ...split, held: shared, keying: streamed.keying, home, writing };
    return { ...(await engine.perform('joinSplit', request, threads)), home };
  }

  /** A split whose rows did not fit one task is read again for the rest, in stretches that threads share. */
  async function* rest(
    split: SplitTask,
    form: Form,
    first: number,
    end: number,
    step: number,
    pause: () => Promise<void>,
  ): AsyncGenerator<Piece> {
    function* stretches() {
      for (let from = first; from < end; from += step) yield [from, Math.min(end, from + step)] as const;
    }
    for await (const [{ pieces, next, home }, [from, to]] of engine.inOrder(stretches(), (rows) =>
      join(split, form, ...rows),
    )) {
      yield* pieces;
      engine.giveBack(home);
      await pause();
      yield* rest(split, form, next, to, next - from, pause);
    }
  }

  /** One pass over the streamed input. It ends with an empty piece of the last mapper. */
  async function* stream(form: Form | undefined, onDone: OnDone): AsyncGenerator<Piece> {
    const pass = new InputPass(engine, streamed);
    const matches = account ? undefined : new Matches(table, held.side);
    let done = 0;
    for await (const split of eachSplit(
      engine,
      [pass],
      (one) => join(one, form),
      (share) => onDone((done = share)),
    )) {
      matches?.add(split, split.place.rowsBefore);
      yield* split.pieces;
      engine.giveBack(split.home);
      if (!form) continue;
      const rows = total(split.intakes, ({ volume }) => rowsIn(volume!, form.rule));
      yield* rest(split.task, form, split.next, rows, Math.ceil(0.9 * split.next), () => onDone(done));
    }
    const { mappers } = pass;
    if (mappers.length > 0) yield { mapper: mappers.length - 1, bytes: new Uint8Array() };
    if (!matches) return;
    const passes = both((side) => (side === held.side ? heldPass : pass));
    const merges = { runs: 0, spilledRecords: 0, spilledBytes: engine.store.spill.bytes };
    const stages = { mappers, reducers: [], merges, held };
    account = { ...accountOf(heading, passes, stages), ...matches.tally(passes) };
  }

  /** The rows come in the right input's order, so they are stored with their left records' numbers, and sorted. */
  async function* inHeldOrder(request: RowRequest, onDone: OnDone) {
    const stored: Portion[] = [];
    for await (const { bytes } of stream(formOf(request, true), within(onDone, 0, 0.5))) {
      if (bytes.length > 0) stored.push({ ...engine.store.putOnDisk(bytes), start: 0, end: bytes.length });
    }
    yield* orderNumbered(engine, stored, held.records + 1, within(onDone, 0.5, 1));
  }

  return {
    ...heading,
    mostPartners: table.groups.mostPartners,
    async *rows(request, onDone) {
      if (request.order === 'left' && held.side === 'left') return yield* inHeldOrder(request, onDone);
      for await (const { bytes } of stream(formOf(request), onDone)) if (bytes.length > 0) yield bytes;
    },
    parts: (request, onDone) => byMapper(stream(formOf(request), onDone)),
    async account(counting = {}) {
      const onDone: OnDone = (share) => checkpoint(counting, 'map', share, streamed.table.info.bytes);
      if (!account) for (const pass = stream(undefined, onDone); !(await pass.next()).done;);
      return account!;
    },
  };
}

const formOf = ({ rule, layouts, spelling }: Omit<RowRequest, 'order'>, isNumbered = false): Form => ({
  rule,
  layouts: packLayouts(layouts),
  spelling,
  isNumbered,
});

/** A part for each mapper up to the last piece's. */
async function* byMapper(pieces: AsyncGenerator<Piece>): AsyncGenerator<Part> {
  let next = await pieces.next();
  async function* own(mapper: number) {
    for (; !next.done && next.value.mapper === mapper; next = await pieces.next()) yield next.value.bytes;
  }
  try {
    for (let mapper = 0; mapper === 0 || !next.done; mapper++) yield [partName('m', mapper), own(mapper)];
  } finally {
    await pieces.return(undefined);
  }
}
