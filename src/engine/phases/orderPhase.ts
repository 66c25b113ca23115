// Puts rows in input order by a bucket sort. A pile that is too large for one task is dealt again, into finer ones.
import { packPortions, sizeOf, type Portion } from '../runtime/portions';
import type { RowsTask } from '../reduce';
import { mostRowBytes } from '../runtime/budget';
import { within, type OnDone } from '../runtime/task';
import type { Engine } from '../tasks';
import type { Dealt, Piles } from '../tasks/deal';

export interface OrderInput {
  tasks: RowsTask[];
  /** How many records the rows may come from, and about how large the rows are. */
  records: number;
  bytes: number;
  /** Nothing is read after these rows. */
  isLast?: boolean;
}

/** Sorting a pile takes a counter for each of its numbers, in about as much memory as the pile itself. */
const BYTES_PER_NUMBER = 8;

/** One of the piles that some rows were dealt into. */
class Pile {
  readonly first: number;
  readonly span: number;

  constructor(
    private readonly dealt: Dealt[],
    { first, shift }: Piles,
    private readonly index: number,
  ) {
    this.span = 2 ** shift;
    this.first = first + index * this.span;
  }

  get bytes(): number {
    return this.dealt.reduce((sum, { bounds }) => sum + bounds[this.index + 1]! - bounds[this.index]!, 0);
  }

  /** Its rows in the order that they were made, as one list for each task. */
  loads(mostBytes: number): Portion[][] {
    const loads: Portion[][] = [];
    let room = 0;
    for (const { rows, bounds } of this.dealt) {
      const portion = { ...rows, start: bounds[this.index]!, end: bounds[this.index + 1]! };
      const size = portion.end - portion.start;
      if (size === 0) continue;
      if (size > room) {
        loads.push([]);
        room = mostBytes;
      }
      loads.at(-1)!.push(portion);
      room -= size;
    }
    return loads;
  }

  /** The first spill file that it needs, or that a later pile of the same deal does. */
  firstFile({ store }: Engine): number {
    return this.dealt.reduce(
      (first, { rows, bounds }) => Math.min(first, store.fileAt(rows, bounds[this.index]!)),
      Infinity,
    );
  }
}

export async function* orderPhase(engine: Engine, { tasks, records, bytes, isLast }: OrderInput, onDone: OnDone) {
  const piles = pilesFor(engine, 0, records, bytes);
  const dealt = await dealAll(engine, tasks, piles, within(onDone, 0, 0.5));
  yield* sorted(engine, dealt, piles, within(onDone, 0.5, 1), isLast);
}

/** The same for numbered rows that are already in the store. */
export async function* orderNumbered(engine: Engine, rows: Portion[], numbers: number, onDone: OnDone) {
  const piles = pilesFor(engine, 0, numbers, sizeOf(rows));
  const loads = rows.map((portion) => [portion]);
  yield* sorted(engine, await dealStored(engine, loads, piles, () => onDone(0)), piles, onDone);
}

async function* sorted(engine: Engine, dealt: Dealt[], piles: Piles, onDone: OnDone, isLast = false) {
  const sortable = await smallPiles(engine, dealt, piles, () => onDone(0));
  const firstFiles = sortable.map((pile) => pile.firstFile(engine));
  firstFiles.reduceRight((least, file, n) => (firstFiles[n] = Math.min(least, file)), Infinity);

  function* sortings() {
    for (const [n, pile] of sortable.entries()) {
      const { first, span } = pile;
      for (const portions of pile.loads(mostRowBytes(engine.budget)))
        yield { n, portions: packPortions(portions), first, span, home: engine.borrow() };
    }
  }
  for await (const [rows, { n, home }] of engine.inOrder(sortings(), (task) => engine.perform('sortPile', task))) {
    if (isLast) engine.store.spill.freeBefore(firstFiles[n]!);
    yield rows;
    engine.giveBack(home);
    await onDone((n + 1) / sortable.length);
  }
}

/** Each is to have up to about a split of rows, so long as there are no more than one task can take a slice of. */
function pilesFor({ budget }: Engine, first: number, span: number, bytes: number): Piles {
  const wanted = Math.max(2, Math.max(bytes, BYTES_PER_NUMBER * span) / budget.splitBytes);
  const shift = Math.max(0, Math.floor(Math.log2(span / wanted)), Math.ceil(Math.log2(span / budget.fanIn)));
  return { first, shift, count: Math.ceil(span / 2 ** shift) };
}

async function dealAll(engine: Engine, tasks: RowsTask[], piles: Piles, onDone: OnDone): Promise<Dealt[]> {
  async function deal(task: RowsTask): Promise<Dealt[]> {
    const { dealt, next } = await engine.perform('reduceAndDeal', { ...task, piles });
    return next < task.to ? [dealt, ...(await deal({ ...task, from: next }))] : [dealt];
  }
  const made: Dealt[][] = [];
  for await (const [some] of engine.inOrder(tasks, deal)) await onDone(made.push(some) / tasks.length);
  return made.flat();
}

async function dealStored(engine: Engine, loads: Portion[][], piles: Piles, pause: () => Promise<void>) {
  const dealt: Dealt[] = [];
  for await (const [some] of engine.inOrder(loads, (portions) =>
    engine.perform('dealAgain', { portions: packPortions(portions), piles }),
  )) {
    dealt.push(some);
    await pause();
  }
  return dealt;
}

/** The piles in order, each small enough to sort. One record's rows are in order already, however many they are. */
async function smallPiles(engine: Engine, dealt: Dealt[], piles: Piles, pause: () => Promise<void>): Promise<Pile[]> {
  const mostBytes = mostRowBytes(engine.budget);
  const small: Pile[][] = [];
  for (let index = 0; index < piles.count; index++) {
    const pile = new Pile(dealt, piles, index);
    const { first, span, bytes } = pile;
    if (bytes === 0) continue;
    if (span === 1 || Math.max(bytes, BYTES_PER_NUMBER * span) <= mostBytes) {
      small.push([pile]);
      continue;
    }
    // As fine as may be, since a hot record is the likely cause, and each deal writes all its rows again.
    const finer = pilesFor(engine, first, span, Infinity);
    const again = await dealStored(engine, pile.loads(mostBytes), finer, pause);
    small.push(await smallPiles(engine, again, finer, pause));
  }
  return small.flat();
}
