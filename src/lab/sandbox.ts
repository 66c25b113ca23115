import { cancelled } from '../join/problem';
import { message } from '../messages';
import { failedWith, type Attempt } from './attempt';
import { LAB_LIMITS, type Exercise } from './exercise';

/** The answer's code is about to run, for this long at most, from this line. */
export interface Watch {
  milliseconds: number;
  line?: number;
}

export type Request = { exercise: Exercise } | { source: string };
export type Reply = { attempt: Attempt } | { watch?: Watch };

/** Starts a thread that runs `serve`, in Node or in a browser. */
export type Spawn = (
  receive: (reply: Reply) => void,
  fail: (detail: string) => void,
) => { postMessage(request: Request): void; terminate(): unknown };

/** The interpreter stops itself, and knows the line. It is given this long to do so. */
const GRACE_MS = 700;

/**
 * Marks modules on another thread, which it ends if it must: nothing else stops one long call of a built-in,
 * or gets a slow answer out of the next one's way.
 */
export class Sandbox {
  private worker?: ReturnType<Spawn>;
  private running?: { resolve(attempt: Attempt): void; reject(error: Error): void };
  private watchdog?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly spawn: Spawn,
    private readonly exercise: Exercise,
  ) {}

  /** It cancels any answer still running. */
  async mark(source: string): Promise<Attempt> {
    if (this.running) this.close();
    if (source.length > LAB_LIMITS.sourceBytes) return failedWith(message('answerTooLong'));
    return new Promise((resolve, reject) => {
      this.running = { resolve, reject };
      (this.worker ??= this.start()).postMessage({ source });
    });
  }

  close(): void {
    clearTimeout(this.watchdog);
    this.running?.reject(cancelled());
    this.worker?.terminate();
    this.running = this.worker = undefined;
  }

  private start(): ReturnType<Spawn> {
    const worker = this.spawn(
      (reply) => worker === this.worker && this.receive(reply),
      (detail) => worker === this.worker && this.finish(failedWith(message('answerCrashed', { detail })), true),
    );
    worker.postMessage({ exercise: this.exercise });
    return worker;
  }

  private receive(reply: Reply): void {
    clearTimeout(this.watchdog);
    // Only the end of the thread gives a hog's memory back at once.
    if ('attempt' in reply) return this.finish(reply.attempt, reply.attempt.fault?.text.id === 'answerTooLarge');
    if (!reply.watch) return;
    const stuck = failedWith(message('answerStuck', { seconds: LAB_LIMITS.seconds }), reply.watch.line);
    this.watchdog = setTimeout(() => this.finish(stuck, true), reply.watch.milliseconds + GRACE_MS);
  }

  private finish(attempt: Attempt, endsThread: boolean): void {
    this.running?.resolve(attempt);
    this.running = undefined;
    if (endsThread) this.close();
  }
}
