import type { ServerAccess } from '../join/inputs/access';
import { isInHdfs } from '../join/inputs/address';
import { JoinError, problemOf } from '../join/problem';
import { message } from '../messages';
import type { Server } from '../tables/servers/server';
import type { Stored } from '../tables/storage/inputFiles';
import type { Draft, Source } from '../tables/table';
import type { HadoopClient } from './client';
import { openInHdfs } from './openInHdfs';

/** The user's Hadoop, with every file system that its client knows. */
export class Cluster implements Server {
  private starting?: Promise<HadoopClient>;

  constructor(
    private readonly access: ServerAccess,
    private readonly signal: AbortSignal,
  ) {}

  readonly takes = isInHdfs;

  client(): Promise<HadoopClient> {
    const start = async () => (await import('./client')).HadoopClient.start(this.access, this.signal);
    return (this.starting ??= start());
  }

  async open(request: Omit<Source, 'files'>): Promise<Draft> {
    return openInHdfs(request, await this.filesOf(request.input.path, request.name));
  }

  /** Its files are joined on Hadoop alone. */
  async bytesOf(): Promise<number> {
    return 0;
  }

  async filesOf(address: string, name: string): Promise<Stored> {
    const client = await this.client().catch((error: unknown) => {
      // Whoever names a bucket may not know that Hadoop has anything to do with it.
      const scheme = address.split(':')[0]!.toLowerCase();
      const isSurprise = scheme !== 'hdfs' && problemOf(error).message.id === 'noHadoop';
      throw isSurprise ? new JoinError(message('onlyHadoopReaches', { scheme })) : error;
    });
    return (await import('./hdfs')).storedInHdfs(client, address, name);
  }

  async close(): Promise<void> {
    // Whoever asked for the client has heard why it failed.
    const client = await this.starting?.catch(() => undefined);
    await client?.close();
  }
}
