// What the kernel asks of the program that it runs in.
import { Bytes } from './bytes';

/** See keyText.ts. */
export declare function traitsOf(codePoint: u32): u32;

/** A cell as one part of a key, where that takes Unicode's tables or a calendar. It is empty for no key. */
export declare function comparedPart(part: u32, text: usize, length: usize): Bytes;
