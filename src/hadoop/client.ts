import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { mkdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import type { ServerAccess } from '../join/inputs/access';
import { cancelled, JoinError } from '../join/problem';
import { message, type Message } from '../messages';
import { sweep, temporaryPath } from '../tables/storage/temporary';
import { Programs } from './programs';

/** The requests of `java/cogroup/bridge/Bridge.java`. */
type Request =
  | [verb: 'list', path: string]
  | [verb: 'read', path: string, start: number, length: number]
  | [verb: 'draft', beside: string]
  | [verb: 'append', path: string, content: Uint8Array | string]
  | [verb: 'publish', draft: string, path: string]
  | [verb: 'remove', path: string]
  | [verb: 'room']
  | [verb: 'run', settings: string, output: string];

interface Pending {
  onItem?: (fields: Buffer[]) => void;
  resolve(): void;
  reject(error: unknown): void;
}

const LOG_LINES_KEPT = 12;

function explanation(exception: string, detail: string): Message {
  // Hadoop 3.4.2 and earlier ask Java for something that its newer releases have dropped.
  if (detail.includes('getSubject is')) return message('javaTooNew');
  const [, scheme] = /^No FileSystem for scheme:? "?([\w+.-]+)/.exec(detail) ?? [];
  if (scheme) return message('schemeUnknownToHadoop', { scheme });
  const [, connector] = /Class (\S+FileSystem) not found/.exec(detail) ?? [];
  if (connector) return message('noConnector', { connector });
  return message(exception === 'BadData' ? 'badDataOnHadoop' : 'hadoopFailed', { detail });
}

/** What a request failed with, by the name of Java's exception. */
export class HadoopError extends JoinError {
  constructor(
    readonly exception: string,
    readonly detail: string,
  ) {
    super(explanation(exception, detail));
  }
}

/** The user's Hadoop client, as one process that does all of a run's work in HDFS and YARN. */
export class HadoopClient {
  /** Hears each line of Hadoop's log. */
  onLog?: (line: string) => void;
  private readonly pending: Pending[] = [];
  private readonly log: string[] = [];
  /** Folders on this machine to remove when the process has ended. */
  private readonly scratch: string[];
  private readonly ended: Promise<void>;
  private failure?: Error;

  private constructor(
    private readonly child: ChildProcessWithoutNullStreams,
    folder: string,
    private readonly onLeftover: (name: string) => void,
  ) {
    this.scratch = [folder];
    createInterface(child.stdout).on('line', (line) => this.receive(line));
    createInterface(child.stderr).on('line', (line) => this.hear(line));
    // A process that has gone is reported when it closes.
    child.on('error', (error) => this.hear(error.message)).stdin.on('error', () => undefined);
    this.ended = new Promise((resolve) => child.on('close', resolve)).then(async () => {
      this.stop(new JoinError(message('hadoopWillNotStart', { detail: this.log.join('\n') })));
      await Promise.all(this.scratch.map(remove));
    });
  }

  static async start({ hadoop, javaSources, leftover }: ServerAccess, signal: AbortSignal): Promise<HadoopClient> {
    const install = await hadoop();
    await sweep(tmpdir());
    const folder = temporaryPath(tmpdir());
    await mkdir(folder, { mode: 0o700 });
    const programs = new Programs(install, folder);
    try {
      await programs.buildJar(javaSources, signal);
      if (signal.aborted) throw cancelled();
    } catch (error) {
      await remove(folder);
      throw error;
    }
    const client = new HadoopClient(programs.startBridge(), folder, leftover);
    signal.addEventListener('abort', () => client.stop(cancelled()));
    return client;
  }

  ask(request: Request, onItem?: Pending['onItem']): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.pending.push({ onItem, resolve, reject });
      const fields = request.map((field) =>
        typeof field === 'object' ? Buffer.from(field) : Buffer.from(String(field)),
      );
      this.child.stdin.write(`${fields.map((field) => field.toString('base64')).join(' ')}\n`);
    });
  }

  async items(...request: Request): Promise<Buffer[][]> {
    const items: Buffer[][] = [];
    await this.ask(request, (fields) => items.push(fields));
    return items;
  }

  /** Fails all work with this reason. The process then kills its job and removes its drafts. */
  stop(reason: Error): void {
    this.failure ??= reason;
    for (const request of this.pending.splice(0)) request.reject(this.failure);
    this.child.stdin.end();
  }

  async close(): Promise<void> {
    this.stop(cancelled());
    await this.ended;
  }

  private receive(line: string): void {
    const [mark, kind, ...encoded] = line.split(' ');
    if (mark !== 'cogroup') return this.hear(line);
    const fields = encoded.map((field) => Buffer.from(field, 'base64'));
    if (kind === 'item') this.pending[0]?.onItem?.(fields);
    if (kind === 'done') this.pending.shift()?.resolve();
    if (kind === 'failed') this.pending.shift()?.reject(new HadoopError(String(fields[0]), String(fields[1])));
    if (kind === 'log') for (const logged of String(fields[0]).split('\n')) this.hear(logged);
    if (kind === 'scratch') this.scratch.push(String(fields[0]));
    if (kind === 'leftover') this.onLeftover(String(fields[0]));
  }

  private hear(line: string): void {
    if (/^\s*(at |$)/.test(line)) return;
    if (this.log.push(line) > LOG_LINES_KEPT) this.log.shift();
    this.onLog?.(line);
  }
}

const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true }).catch(() => undefined);
