import { LIMITS, MIB } from '../../join/limits';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';

/** A file of this size is read whole in less time than it takes to wait for one read. */
export const SMALL_BYTES = MIB / 16;

export interface ChunkOptions {
  /** The caller is done with a chunk when it asks for the next, so its memory may be used again. */
  reuse?: boolean;
  /** Told how much of the source's `size` has been read. */
  onRead?: (bytes: number) => void;
}

type Packing = 'gzip' | 'zstd' | 'zip';

/** One of the pieces that a table is stored in. */
export interface StoredPart {
  name: string;
  /** As it is stored, so before any unpacking. */
  size: number;
  /** Its name within the folder that is the input. */
  part?: string;
  packing?: Packing;
  /** Its name in the zip that it came from, and those of all the tables there. */
  chosen?: { table: string; tables: string[] };
}

/** Bytes that can be read from the start more than once. */
export interface ByteSource extends StoredPart {
  /** Set when the encoding is beyond doubt, whatever the user stated for the file on disk. */
  encoding?: string;
  chunks(chunkBytes: number, options?: ChunkOptions): AsyncIterable<Buffer> | Iterable<Buffer>;
  /** All of them, unpacked, where they are in memory. */
  held?: Buffer;
  /** Its first bytes, where they can be had without waiting. */
  peek?(count: number): Buffer;
  /** Only where these very bytes are a file on this machine. After reading it by path, `checkUnchanged` is due. */
  onDisk?: { path: string; checkUnchanged(): Promise<void> };
  /** Only where bytes can be reached without reading those before them. */
  slice?: (start: number, end: number) => Promise<Buffer<ArrayBuffer>>;
}

export const tooLarge = (file: string): JoinError =>
  new JoinError(message('inputTooLarge', { file, mebibytes: LIMITS.heldBytes / MIB }));

export const totalSize = (files: StoredPart[]): number => files.reduce((sum, { size }) => sum + size, 0);

export async function firstBytes(source: ByteSource, count: number): Promise<Buffer> {
  if (source.held) return source.held.subarray(0, count);
  if (source.peek && count <= SMALL_BYTES) return source.peek(count);
  for await (const chunk of source.chunks(count)) return chunk;
  return Buffer.alloc(0);
}

/** For the formats whose index is at the end of the file. A packed one is measured first, so that no bomb is kept. */
export async function allBytes(source: ByteSource): Promise<Buffer<ArrayBuffer>> {
  let size = source.packing ? 0 : source.size;
  if (source.packing) for await (const { length } of source.chunks(MIB)) if ((size += length) > LIMITS.heldBytes) break;
  if (size > LIMITS.heldBytes) throw tooLarge(source.name);
  const bytes = Buffer.alloc(size);
  let at = 0;
  for await (const chunk of source.chunks(MIB, { reuse: true })) at += chunk.copy(bytes, at);
  return bytes;
}

/** Throws if the source is damaged. A checksum comes last, so damage may first show as a fault in the text. */
export async function checkIntact(source: ByteSource): Promise<void> {
  let size = 0;
  if (source.packing) for await (const { length } of source.chunks(MIB)) if ((size += length) > LIMITS.heldBytes) break;
}

export function checkExpansion(file: string, packedBytes: number, bytes: number): void {
  const { freeExpansion, expansion: times } = LIMITS;
  if (bytes <= freeExpansion || bytes <= times * packedBytes) return;
  throw new JoinError(message('expandsTooFar', { file, times, mebibytes: freeExpansion / MIB }));
}

/** What a packed file holds, which can only be read from its start. */
export function unpackedSource(
  { name, size, part }: ByteSource,
  packing: Packing,
  chunks: ByteSource['chunks'],
): ByteSource {
  return { name, size, part, packing, chunks };
}

/** What the chunks hold from one offset to another. They are all read, so that a checksum after them is. */
export async function* within(chunks: AsyncIterable<Buffer>, start = 0, end = Infinity): AsyncGenerator<Buffer> {
  let at = 0;
  for await (const chunk of chunks) {
    if (at + chunk.length > start && at < end)
      yield chunk.subarray(Math.max(0, start - at), Math.min(chunk.length, end - at));
    at += chunk.length;
  }
}

/** The same bytes in chunks of one size, but for the last. */
export async function* inChunks(
  pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  chunkBytes: number,
): AsyncGenerator<Buffer> {
  let held: Uint8Array[] = [];
  let size = 0;
  for await (const piece of pieces) {
    held.push(piece);
    if ((size += piece.length) < chunkBytes) continue;
    let bytes = Buffer.concat(held);
    for (; bytes.length >= chunkBytes; bytes = bytes.subarray(chunkBytes)) yield bytes.subarray(0, chunkBytes);
    [held, size] = [[bytes], bytes.length];
  }
  if (size > 0) yield Buffer.concat(held);
}

/** A copy with memory of its own, which keeps no larger buffer alive. */
export const copyOf = (bytes: Uint8Array): Buffer<ArrayBuffer> => Buffer.from(new Uint8Array(bytes).buffer);

/** `size` is that of the file which they came from. */
export function heldSource(name: string, bytes: Buffer, size = bytes.length): ByteSource {
  return {
    name,
    size,
    held: bytes,
    *chunks(chunkBytes, { onRead } = {}) {
      for (let at = 0; at < bytes.length; at += chunkBytes) {
        onRead?.(at + chunkBytes < bytes.length ? Math.min(at + chunkBytes, size) : size);
        yield bytes.subarray(at, at + chunkBytes);
      }
    },
  };
}

/** An editor's unsaved text. */
export const textSource = (name: string, text: string): ByteSource => ({
  ...heldSource(name, Buffer.from(text)),
  encoding: 'utf-8',
});
