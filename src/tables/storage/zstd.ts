// Zstandard (RFC 8878). The library checks no checksum and allocates what a frame claims, so frames are taken apart here.
import { Decompress } from 'fzstd';
import type { Handle } from '../../kernel/exports';
import { Kernel } from '../../kernel/kernel';
import { LIMITS, MIB } from '../../join/limits';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import { checkExpansion, inChunks, unpackedSource, type ByteSource, type ChunkOptions } from './byteSource';
import { explainDamage } from './fileErrors';

const FRAME_MAGIC = 0xfd2fb528;
/** But for its last four bits. */
const SKIPPABLE_MAGIC = 0x184d2a5;
const STRIPE_BYTES = 32;

/** Packed bytes, taken an exact number at a time. */
class Packed {
  taken = 0;
  private held: Buffer = Buffer.alloc(0);

  constructor(private readonly chunks: AsyncGenerator<Buffer>) {}

  async has(count: number): Promise<boolean> {
    while (this.held.length < count) {
      const next = await this.chunks.next();
      if (next.done) return false;
      this.held = Buffer.concat([this.held, next.value]);
    }
    return true;
  }

  async take(count: number): Promise<Buffer> {
    if (!(await this.has(count))) throw new Error('unexpected end of file');
    const bytes = this.held.subarray(0, count);
    this.held = this.held.subarray(count);
    this.taken += count;
    return bytes;
  }
}

/** Of one frame's content. */
class Checksum {
  private readonly kernel = Kernel.take();
  private readonly sum = this.kernel.exports.newChecksum();
  private readonly given = this.kernel.exports.newBytes(MIB / 4);
  private rest: Uint8Array = new Uint8Array(0);

  add(block: Uint8Array): void {
    const bytes = Buffer.concat([this.rest, block]);
    const whole = bytes.length - (bytes.length % STRIPE_BYTES);
    this.kernel.exports.addStripes(this.sum, this.give(bytes.subarray(0, whole)));
    this.rest = bytes.subarray(whole);
  }

  get value(): number {
    return this.kernel.exports.endChecksum(this.sum, this.give(this.rest)) >>> 0;
  }

  close(): void {
    this.kernel.release();
  }

  private give(bytes: Uint8Array): Handle {
    this.kernel.exports.clear(this.given);
    this.kernel.extend(this.given, bytes.length).set(bytes);
    return this.given;
  }
}

async function readFrameHeader(packed: Packed) {
  const descriptor = await packed.take(1);
  const flags = descriptor[0]!;
  const isOneSegment = (flags >> 5) & 1;
  const sizeBytes = [isOneSegment, 2, 4, 8][flags >> 6]!;
  const fields = await packed.take(1 - isOneSegment + [0, 1, 2, 4][flags & 3]! + sizeBytes);
  const size = sizeBytes
    ? fields.readUIntLE(fields.length - sizeBytes, Math.min(sizeBytes, 6)) + (sizeBytes === 2 ? 256 : 0)
    : undefined;
  const window = isOneSegment ? size! : 2 ** (10 + (fields[0]! >> 3)) * (1 + (fields[0]! & 7) / 8);
  return { bytes: Buffer.concat([descriptor, fields]), size, window, hasChecksum: (flags & 4) > 0 };
}

/** A block at a time, so that little is held however well it was packed. */
async function* unpackFrame(packed: Packed, magic: Buffer, file: string): AsyncGenerator<Uint8Array> {
  const header = await readFrameHeader(packed);
  if (header.window > LIMITS.zstdWindow)
    throw new JoinError(message('zstdWindow', { file, mebibytes: LIMITS.zstdWindow / MIB }));
  const blocks: Uint8Array[] = [];
  const decompress = new Decompress((block) => blocks.push(block));
  const checksum = new Checksum();
  try {
    let size = 0;
    let before = [magic, header.bytes];
    for (let isLast = false; !isLast; before = []) {
      const start = await packed.take(3);
      const fields = start.readUIntLE(0, 3);
      const isOneByteRepeated = ((fields >> 1) & 3) === 1;
      isLast = (fields & 1) === 1;
      const content = await packed.take(isOneByteRepeated ? 1 : fields >> 3);
      const stated = await packed.take(isLast && header.hasChecksum ? 4 : 0);
      decompress.push(Buffer.concat([...before, start, content, stated]), isLast);
      for (const block of blocks.splice(0)) {
        if (header.hasChecksum) checksum.add(block);
        size += block.length;
        yield block;
      }
      if (stated.length > 0 && stated.readUInt32LE() !== checksum.value) throw new Error('incorrect checksum');
    }
    if (size !== (header.size ?? size)) throw new Error('incorrect size');
  } finally {
    checksum.close();
  }
}

export function unzstd(source: ByteSource): ByteSource {
  async function* blocks(onRead: ChunkOptions['onRead']): AsyncGenerator<Uint8Array> {
    const chunks = inChunks(source.chunks(MIB / 4, { onRead }), MIB / 4);
    const packed = new Packed(chunks);
    let size = 0;
    try {
      while (await packed.has(1)) {
        const magic = await packed.take(4);
        if (magic.readUInt32LE() >>> 4 === SKIPPABLE_MAGIC) {
          for (let left = (await packed.take(4)).readUInt32LE(); left > 0; left -= MIB)
            await packed.take(Math.min(left, MIB));
          continue;
        }
        if (magic.readUInt32LE() !== FRAME_MAGIC) throw new Error('invalid frame');
        for await (const block of unpackFrame(packed, magic, source.name)) {
          checkExpansion(source.name, source.size, (size += block.length));
          yield block;
        }
      }
    } catch (error) {
      throw explainDamage(error, source.name, 'Zstandard');
    } finally {
      await chunks.return(undefined);
    }
  }
  return unpackedSource(source, 'zstd', (chunkBytes, options) => inChunks(blocks(options?.onRead), chunkBytes));
}
