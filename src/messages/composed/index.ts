import { cli } from './cli';
import { databases } from './databases';
import { diff } from './diff';
import { editor } from './editor';
import { findings } from './findings';
import { lab } from './lab';
import { matching } from './matching';
import { panel } from './panel';
import { problems } from './problems';
import { ranges } from './ranges';
import { servers } from './servers';
import { story } from './story';
import { strategies } from './strategies';
import { strategySteps } from './strategySteps';
import { teaching } from './teaching';

/** The messages that choose among phrases, or put several together. Each does so once, for every language. */
export const composed = {
  ...problems,
  ...findings,
  ...matching,
  ...ranges,
  ...diff,
  ...servers,
  ...databases,
  ...editor,
  ...panel,
  ...story,
  ...strategies,
  ...strategySteps,
  ...teaching,
  ...lab,
  ...cli,
};
