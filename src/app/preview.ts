import { clearBest } from '../findings/suggest/keySuggestions';
import { READ_CELLS } from '../findings/suggest/scanTable';
import { suggestForStep } from '../findings/suggest/stepKeys';
import type { Preview } from '../join/preview';
import type { OpenStep } from './openSteps';

/** What can be said of a step before any run. A join that has its key is not kept waiting for others. */
export async function previewOf(step: OpenStep, signal?: AbortSignal, hasKey = false): Promise<Preview> {
  const candidates = await suggestForStep(step, { signal, cells: hasKey ? READ_CELLS.aside : READ_CELLS.toGuess });
  return { tables: step.tables, candidates, guess: clearBest(candidates) };
}
