import { cli } from './cli';
import { editor } from './editor';
import { panel } from './panel';
import { problems } from './problems';
import { story } from './story';

export const english = { ...problems, ...cli, ...editor, ...panel, ...story };
