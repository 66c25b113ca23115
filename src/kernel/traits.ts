import { isInvisible, isPadding } from '../join/keys/keys';
import { comparedCase } from '../join/keys/matching';

/** As in assembly/keyText.ts. */
const [PADDING, INVISIBLE, COMPOSES, FOLDS_ODDLY] = [1 << 16, 1 << 17, 1 << 18, 1 << 19];

/** Marks, and the letters that Korean syllables are built of. */
const JOINS_THE_LAST = /[\p{M}\u1100-\u11ff]/u;
/** A Greek sigma has another form at the end of a word. */
const SIGMA = 'σ';

/** What the rules for keys make of one character. The kernel asks once, and so needs no tables of its own. */
export function traitsOf(codePoint: number): number {
  const character = String.fromCharCode(codePoint);
  const folded = comparedCase(character);
  const composes = codePoint > 0x7f && (character.normalize('NFC') !== character || JOINS_THE_LAST.test(character));
  const foldsOddly =
    folded.length !== 1 || folded === SIGMA || Buffer.byteLength(folded) !== Buffer.byteLength(character);
  return (
    folded.charCodeAt(0) |
    (isPadding(character) ? PADDING : 0) |
    (isInvisible(character) ? INVISIBLE : 0) |
    (composes ? COMPOSES : 0) |
    (foldsOddly ? FOLDS_ODDLY : 0)
  );
}
