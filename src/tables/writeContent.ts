import { open } from 'node:fs/promises';
import type { Content } from './outputFile';

/** Creates a file. Node's `writeFile` cuts a piece into small writes, and each then waits its turn for a busy core. */
export async function writeContent(path: string, content: Content, mode?: number): Promise<void> {
  const file = await open(path, 'wx', mode);
  try {
    for await (const piece of typeof content === 'string' || content instanceof Uint8Array ? [content] : content) {
      const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
      for (let at = 0; at < bytes.length;) at += (await file.write(bytes, at)).bytesWritten;
    }
  } finally {
    await file.close();
  }
}
