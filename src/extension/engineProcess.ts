import { fork, type ChildProcess } from 'node:child_process';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import type { EngineApi, EngineHost } from '../protocol';
import { connect, type Connection } from '../join/channel';

/** The engine, in a process of its own so that it neither blocks the extension host nor shares its heap. */
export class EngineProcess {
  private running?: { child: ChildProcess; connection: Connection<EngineApi> };
  private readonly errands = new Set<Promise<unknown>>();

  constructor(
    private readonly script: string,
    private readonly host: EngineHost,
    private readonly onCrash?: () => void,
  ) {}

  get api(): EngineApi {
    return this.start();
  }

  /** Starts the process if there is none, as at first and after a crash. */
  start(): EngineApi {
    return (this.running ??= this.launch()).connection;
  }

  /** For work that the user still wants when its panel has closed. */
  finishing<T>(errand: Promise<T>): Promise<T> {
    this.errands.add(errand);
    return errand.finally(() => this.errands.delete(errand));
  }

  async dispose(): Promise<void> {
    await Promise.allSettled(this.errands);
    const { running } = this;
    this.running = undefined;
    if (running?.child.connected) running.child.disconnect();
  }

  private launch(): { child: ChildProcess; connection: Connection<EngineApi> } {
    // On the desktop, `process.execPath` is VS Code itself. The host's own flags may hold a debugging port.
    const child = fork(this.script, {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      // For server/strategyRuns.ts, which frees a finished run's shared memory.
      execArgv: ['--expose-gc'],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const connection = connect<EngineApi>(this.host, {
      post: (packet: object) => child.send(packet),
      on: (receive) => child.on('message', receive),
    });
    const stopped = (): void => {
      connection.$close(new JoinError(message('engineStopped')));
      if (this.running?.child !== child) return;
      this.running = undefined;
      this.onCrash?.();
    };
    child.on('exit', stopped).on('error', stopped);
    return { child, connection };
  }
}
