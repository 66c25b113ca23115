import { t } from '../messages';
import { shorten } from '../messages/format';
import { both, type Both } from './sides';

const LONGEST = 24;

/** What to call each side in a sentence: its file's name, and its side too where both have the same name. */
export function sideNames(tables: Both<{ name: string }>): Both<string> {
  const names = both((side) => shorten(tables[side].name, LONGEST));
  return names.left === names.right ? both((side) => t('sideOfFile', { file: names[side], side })) : names;
}
