import type { Gunzip } from 'node:zlib';
import { MIB } from '../../join/limits';
import { copyOf, heldSource, SMALL_BYTES, unpackedSource, type ByteSource, type ChunkOptions } from './byteSource';
import { explainDamage } from './fileErrors';

const PACKED_CHUNK_BYTES = MIB / 4;

/** Packed bytes on their way to zlib, which stops at a zero after a member and leaves the rest untaken. */
class Feed {
  private readonly chunks: AsyncIterator<Buffer> | Iterator<Buffer>;
  /** The latest chunk, and how many bytes the present stream was given before it. */
  private chunk?: Buffer;
  private given = 0;

  constructor(chunks: AsyncIterable<Buffer> | Iterable<Buffer>) {
    this.chunks = Symbol.asyncIterator in chunks ? chunks[Symbol.asyncIterator]() : chunks[Symbol.iterator]();
  }

  /** Passes over what the last stream took, and the padding after it. Gives false at the end of the file. */
  async findMember(taken: number): Promise<boolean> {
    this.chunk = this.chunk?.subarray(taken - this.given);
    this.given = 0;
    do {
      const start = this.chunk?.findIndex((byte) => byte !== 0) ?? -1;
      this.chunk = start < 0 ? undefined : this.chunk!.subarray(start);
    } while (!this.chunk && (await this.next()));
    return this.chunk !== undefined;
  }

  async pour(gunzip: Gunzip): Promise<void> {
    do {
      const chunk = this.chunk!;
      await new Promise((written) => gunzip.write(chunk, written));
      if (gunzip.destroyed || gunzip.bytesWritten < this.given + chunk.length) return;
      this.given += chunk.length;
    } while (await this.next());
    gunzip.end();
  }

  async close(): Promise<void> {
    await this.chunks.return?.();
  }

  private async next(): Promise<boolean> {
    const next = await this.chunks.next();
    this.chunk = next.done ? undefined : next.value;
    return !next.done;
  }
}

/** Every member, whatever zeros pad them. Anything else after a member is damage. */
export function gunzipped(packed: ByteSource): ByteSource {
  async function* chunks(chunkBytes: number, { onRead }: ChunkOptions = {}): AsyncGenerator<Buffer> {
    const { constants, createGunzip } = await import('node:zlib');
    const feed = new Feed(packed.chunks(PACKED_CHUNK_BYTES, { onRead }));
    try {
      for (let taken = 0; await feed.findMember(taken);) {
        const gunzip = createGunzip({ chunkSize: Math.max(constants.Z_MIN_CHUNK, Math.min(chunkBytes, MIB)) });
        feed.pour(gunzip).catch((error: Error) => gunzip.destroy(error));
        yield* gunzip;
        taken = gunzip.bytesWritten;
      }
    } catch (error) {
      throw explainDamage(error, packed.name, 'gzip');
    } finally {
      await feed.close();
    }
  }
  return unpackedSource(packed, 'gzip', chunks);
}

/** A small file unpacked once and for all, since a stream takes longer to start than that. */
export async function gunzippedIfSmall(packed: ByteSource): Promise<ByteSource | undefined> {
  if (!packed.held) return undefined;
  const { gunzipSync } = await import('node:zlib');
  const options = { info: true, chunkSize: 1024, maxOutputLength: SMALL_BYTES };
  try {
    // With `info` it returns more than its declared type.
    const { buffer, engine } = gunzipSync(packed.held, options) as unknown as {
      buffer: Buffer;
      engine: Gunzip;
    };
    if (engine.bytesWritten < packed.size) return undefined;
    return { ...packed, ...heldSource(packed.name, copyOf(buffer), packed.size), packing: 'gzip', slice: undefined };
  } catch {
    // It is too large or damaged, and the stream will tell which.
    return undefined;
  }
}
