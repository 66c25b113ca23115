import { cli } from './cli';
import { problems } from './problems';

export const english = { ...problems, ...cli };
