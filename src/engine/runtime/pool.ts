import { Worker } from 'node:worker_threads';
import { cancelled, JoinError } from '../../join/problem';
import { kernelModule } from '../../kernel/kernel';
import { message } from '../../messages';
import { connect, type Connection } from '../../join/channel';
import type { Budget } from './budget';
import type { StoreState } from './store';
import type { Performer } from './tools';

export interface WorkerData {
  store: StoreState;
  budget: Budget;
  kernel: WebAssembly.Module;
}

/** Workers make few objects, so a large nursery would only be memory that is never given back. */
const LIMITS = { maxYoungGenerationSizeMb: 4 };

interface Thread {
  worker: Worker;
  connection: Connection<Performer>;
  tasks: number;
}

/** Worker threads. When one dies, all that was asked of any of them fails. */
export class Pool implements Performer {
  private readonly workerData: WorkerData;
  private threads: Thread[];
  private failure?: JoinError;

  constructor(store: StoreState, budget: Budget) {
    this.workerData = { store, budget, kernel: kernelModule() };
    this.threads = this.start();
  }

  async perform(name: string, request: unknown, threads?: number): Promise<unknown> {
    if (this.failure) throw this.failure;
    if (this.threads.length === 0) this.threads = this.start();
    const thread = this.threads.slice(0, threads).reduce((best, other) => (other.tasks < best.tasks ? other : best));
    // Only a worker with something to do keeps the process alive.
    if (thread.tasks++ === 0) thread.worker.ref();
    try {
      return await thread.connection.perform(name, request);
    } catch (error) {
      throw this.failure ?? error;
    } finally {
      if (--thread.tasks === 0 && !this.failure) thread.worker.unref();
    }
  }

  async rest(): Promise<void> {
    if (this.threads.every(({ tasks }) => tasks === 0)) await this.end();
  }

  async close(): Promise<void> {
    this.fail(cancelled());
    await this.end();
  }

  private start(): Thread[] {
    const { workerData } = this;
    return Array.from({ length: workerData.budget.threads }, () => {
      const worker = new Worker(workerData.budget.workerScript!, { workerData, resourceLimits: LIMITS });
      const connection = connect<Performer>(
        {},
        { post: (packet: object) => worker.postMessage(packet), on: (receive) => worker.on('message', receive) },
      );
      const thread = { worker, connection, tasks: 0 };
      const died = (detail: string): void => {
        if (this.threads.includes(thread)) this.fail(new JoinError(message('workerStopped', { detail })));
      };
      worker.on('error', (error: Error) => died(error.message)).on('exit', (code) => died(`exit code ${code}`));
      worker.unref();
      return thread;
    });
  }

  private async end(): Promise<void> {
    await Promise.all(this.threads.splice(0).map(({ worker }) => (worker.ref(), worker.terminate())));
  }

  private fail(failure: JoinError): void {
    this.failure ??= failure;
    for (const { connection } of this.threads) connection.$close();
  }
}
