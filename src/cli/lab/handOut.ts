import { starterFor } from '../../lab/starter';
import { checkFileTarget } from '../../tables/output/outputFile';
import { saveHandout } from '../handout';
import { print } from '../terminal';
import { withSavedLab } from './savedLab';

export interface HandOutOptions {
  html?: string;
  force?: boolean;
}

/** Prints a lab's starter file, or writes the lab as a page. */
export const handOut = (file: string, { html, force = false }: HandOutOptions, signal: AbortSignal): Promise<void> =>
  withSavedLab(file, signal, async ({ exercise, run, sources, join, inputs }) => {
    if (html === undefined) return void (await print([starterFor(exercise, join, 'en')], signal));
    const target = { path: html, replace: force, inputs };
    await checkFileTarget(target);
    // Its run is a reduce-side one, as the student's is.
    await saveHandout([{ run, sources }], { ...join, strategy: undefined }, target, { signal }, exercise);
  });
