import { pipeline } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { MIB } from '../join/limits';
import { tooLarge, type ByteSource } from './byteSource';
import { explainDamage } from './fileErrors';

/** Unpacks the file once just to measure it, so that a bomb or a cut-off download is refused before any is kept. */
export async function gunzipped(packed: ByteSource, maxBytes: number): Promise<ByteSource> {
  async function* chunks(chunkBytes: number): AsyncGenerator<Buffer> {
    const gunzip = createGunzip({ chunkSize: Math.max(constants.Z_MIN_CHUNK, Math.min(chunkBytes, MIB)) });
    try {
      // Errors reach the loop through `gunzip`, so the callback has nothing to do.
      yield* pipeline(packed.chunks(MIB), gunzip, () => undefined);
    } catch (error) {
      throw explainDamage(error, packed.name, 'gzip');
    }
  }
  let size = 0;
  for await (const chunk of chunks(MIB)) if ((size += chunk.length) > maxBytes) throw tooLarge(packed.name);
  return { ...packed, gzip: true, size, chunks };
}
