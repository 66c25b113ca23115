import { cli } from './cli';
import { editor } from './editor';
import { panel } from './panel';
import { problems } from './problems';
import { servers } from './servers';
import { story } from './story';
import { teaching } from './teaching';

/** Everything but the command line's own reports, which stay in English like its options. */
export const translated = { ...problems, ...editor, ...panel, ...story, ...teaching, ...servers };
export type Translation = typeof translated;

export const english = { ...translated, ...cli };
