import { chains } from './chains';
import { browsing } from './browsing';
import { cli } from './cli';
import { code } from './code';
import { databases } from './databases';
import { delimited } from './delimited';
import { diff } from './diff';
import { editor } from './editor';
import { findings } from './findings';
import { formats } from './formats';
import { lab } from './lab';
import { matching } from './matching';
import { overview } from './overview';
import { panel } from './panel';
import { parquet } from './parquet';
import { problems } from './problems';
import { ranges } from './ranges';
import { servers } from './servers';
import { story } from './story';
import { strategies } from './strategies';
import { strategySteps } from './strategySteps';
import { teaching } from './teaching';
import { terms } from './terms';

export const english = {
  ...terms,
  ...problems,
  ...delimited,
  ...formats,
  ...parquet,
  ...findings,
  ...matching,
  ...chains,
  ...ranges,
  ...diff,
  ...servers,
  ...databases,
  ...editor,
  ...panel,
  ...browsing,
  ...story,
  ...strategies,
  ...strategySteps,
  ...overview,
  ...code,
  ...teaching,
  ...lab,
  ...cli,
};

export type English = typeof english;
export type PhraseId = keyof English;

/** The ends of the ids that start so: `Variant<'side'>` is `'left' | 'right'`. */
export type Variant<Start extends string, Id = PhraseId> = Id extends `${Start}.${infer End}` ? End : never;

/** Everything but the command line's own reports, which stay in English like its options. */
export type Translation = Record<Exclude<PhraseId, keyof typeof cli>, string>;
