import type { Translation } from '../en';
import { editor } from './editor';
import { findings } from './findings';
import { panel } from './panel';
import { problems } from './problems';
import { servers } from './servers';
import { story } from './story';
import { teaching } from './teaching';

export const simplifiedChinese: Translation = {
  ...problems,
  ...findings,
  ...editor,
  ...panel,
  ...story,
  ...teaching,
  ...servers,
};
