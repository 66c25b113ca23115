import { toldApart } from '../messages/composed/parts';
import { shownName } from './inputs/address';
import { both, type Both } from './sides';

export const fileNames = (tables: Both<{ name: string }>): Both<string> => both((side) => tables[side].name);

/** What to call each side in a sentence. */
export const sideNames = (tables: Both<{ name: string }>): Both<string> => toldApart(fileNames(tables));

/** For a join whose inputs may not have been read yet. */
export const inputsAsNamed = (inputs: Both<{ path: string }>): Both<{ name: string }> =>
  both((side) => ({ name: shownName(inputs[side]) }));
