import { clearBest } from '../findings/suggest/keySuggestions';
import { READ_CELLS } from '../findings/suggest/scanTable';
import { suggestForStep } from '../findings/suggest/stepKeys';
import { suggestForVersions } from '../findings/suggest/versionKeys';
import type { Job } from '../join/description';
import type { Preview } from '../join/inputs/preview';
import type { OpenStep } from './openSteps';

/** What can be said of a step before any run. A join that has its key is not kept waiting for others. */
export async function previewOf(
  step: OpenStep,
  signal?: AbortSignal,
  { on, diff }: Pick<Job, 'on' | 'diff'> = { on: [] },
): Promise<Preview> {
  const options = { signal, cells: on.length > 0 ? READ_CELLS.aside : READ_CELLS.toGuess };
  if (diff) {
    const versions = { left: step.earlier[0]!, right: step.right };
    return { tables: step.tables, ...(await suggestForVersions(versions, options)) };
  }
  const candidates = await suggestForStep(step, options);
  return { tables: step.tables, candidates, guess: clearBest(candidates) };
}
