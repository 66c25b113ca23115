import { cancelled } from '../../join/problem';
import { sweep } from '../../tables/storage/temporary';
import type { Budget } from './budget';
import type { Pool } from './pool';
import { Store } from './store';
import { performerOf, type Performer, type TaskList } from './tools';

/** A borrowed buffer has room for this many splits. Only a map-side join's rows fill more than half of one. */
const SPLITS_PER_BUFFER = 4;

/** The memory, the spill files and the threads of one run. */
export class Workspace<Tasks extends TaskList> {
  private readonly spare: Uint8Array[] = [];
  private closed = false;

  private constructor(
    readonly budget: Budget,
    readonly store: Store,
    private readonly performer: Performer,
    private readonly pool?: Pool,
  ) {}

  /** The worker script must serve the same tasks. */
  static async open<Tasks extends TaskList>(tasks: Tasks, budget: Budget): Promise<Workspace<Tasks>> {
    const store = Store.create(budget);
    if (budget.threads === 1) return new Workspace(budget, store, performerOf(tasks, store, budget));
    const pool = new (await import('./pool')).Pool(store.share(), budget);
    return new Workspace(budget, store, pool, pool);
  }

  async perform<Name extends keyof Tasks & string>(
    name: Name,
    request: Parameters<Tasks[Name]>[1],
    threads?: number,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    if (this.closed) throw cancelled();
    return (await this.performer.perform(name, request, threads)) as Awaited<ReturnType<Tasks[Name]>>;
  }

  /** Works on a few items ahead, so that no thread waits, and yields the answers in the items' order. */
  async *inOrder<Item, Answer>(
    items: AsyncIterable<Item> | Iterable<Item>,
    work: (item: Item) => Promise<Answer>,
  ): AsyncGenerator<[Answer, Item]> {
    const ahead = this.pool ? 2 * this.budget.threads : 1;
    const started: Promise<[Answer, Item]>[] = [];
    for await (const item of items) {
      const answer = work(item).then((done): [Answer, Item] => [done, item]);
      // It is thrown when its turn comes, if that does come.
      answer.catch(() => undefined);
      if (started.push(answer) === ahead) yield await started.shift()!;
    }
    for (const answer of started) yield await answer;
  }

  /** A buffer that every thread can reach, with room for a split and more. */
  readonly borrow = (bytes = 0): Uint8Array => {
    const length = SPLITS_PER_BUFFER * this.budget.splitBytes;
    if (bytes > length) return new Uint8Array(bytes);
    return this.spare.pop() ?? new Uint8Array(new SharedArrayBuffer(length));
  };

  giveBack(buffer?: Uint8Array): void {
    if (buffer?.length === SPLITS_PER_BUFFER * this.budget.splitBytes) this.spare.push(buffer);
  }

  /** Ends the workers if all are idle, and lets go of the spare buffers. The next task starts them again. */
  async rest(): Promise<void> {
    this.spare.length = 0;
    await this.pool?.rest();
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.pool?.close();
    await this.store.spill.close();
    if (this.pool ?? this.store.spill.bytes > 0) await sweep(this.budget.tempDir);
  }
}
