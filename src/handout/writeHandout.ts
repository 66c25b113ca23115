import { pageHtml } from '../page';
import { writeWholeFile, type Target } from '../tables/outputFile';
import type { Snapshot } from './snapshot';

export async function writeHandout(snapshot: Snapshot, target: Target, distFolder: string): Promise<void> {
  await writeWholeFile(target, await pageHtml(distFolder, 'handout', snapshot.language ?? 'en', snapshot));
}
