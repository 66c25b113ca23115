import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { pageHtml } from './page';
import { writeWholeFile, type Target } from '../tables/output/outputFile';
import type { Snapshot } from '../join/run/snapshot';
import type { Exercise } from '../lab/exercise';

/** Writes the panel's code and a snapshot as one page, which needs nothing else. With an exercise, it is a lab. */
export async function writeHandout(
  snapshot: Snapshot,
  target: Target,
  distFolder: string,
  exercise?: Exercise,
): Promise<void> {
  const asset = (name: string): Promise<string> => readFile(path.join(distFolder, 'webview', name), 'utf8');
  const [styles, script] = await Promise.all([asset('handout.css'), asset('handout.js')]);
  const lab = exercise && { exercise, interpreter: await asset('../lab/page.js') };
  // With no "<" in it, no cell can end the element that holds the data.
  const data = JSON.stringify({ ...snapshot, lab }).replaceAll('<', '\\u003c');
  const html = pageHtml(
    snapshot.language ?? 'en',
    (nonce) => ({
      head: `<link rel="icon" href="data:,"><style nonce="${nonce}">${styles}</style>`,
      body: `<script type="application/json" id="data">${data}</script><script nonce="${nonce}">${script}</script>`,
    }),
    lab !== undefined,
  );
  await writeWholeFile(target, html);
}
