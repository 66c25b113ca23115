import { open } from 'node:fs/promises';
import { MIB } from '../../join/limits';
import { writeSome } from '../storage/writeSome';
import { unlessUnsupported } from './durable';

export type Content = AsyncIterable<Uint8Array | string> | Uint8Array | string;

/** The disk is set to work after each of these, so that the last sync has little left to wait for. */
const FLUSH_BYTES = 16 * MIB;

/** Creates a file. Its writes are synchronous, since each would otherwise wait its turn for a busy core. */
export async function writeContent(path: string, content: Content, mode?: number): Promise<void> {
  const file = await open(path, 'wx', mode);
  let flushing = Promise.resolve();
  let isIdle = true;
  let unflushed = 0;
  try {
    for await (const piece of typeof content === 'string' || content instanceof Uint8Array ? [content] : content) {
      const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
      for (let at = 0; at < bytes.length;) at += writeSome(file.fd, bytes, at, bytes.length - at);
      if ((unflushed += bytes.length) < FLUSH_BYTES || !isIdle) continue;
      [unflushed, isIdle] = [0, false];
      flushing = file.datasync().catch(unlessUnsupported);
      // After a failure it is never idle again, so that the failure is the one awaited below.
      flushing.then(
        () => (isIdle = true),
        () => undefined,
      );
    }
    await flushing;
  } finally {
    await file.close();
  }
}
