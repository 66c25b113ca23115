// A sort key is the key's UTF-8, after its partition if there are several. No sort key holds the byte 0xFF.
import { heap } from '../heap';

/** The whole sort key of a record that has no key. It comes after every other. */
export const KEYLESS = 0xfe;

/** A number in a sort key has seven bits to a byte, highest first. */
export const DIGIT_BITS = 7;

export const partitionBytes = (reducers: number): number => (reducers > 1 ? 2 : 0);

export function putNumber(key: Uint8Array, at: number, bytes: number, value: number): void {
  for (let n = 0; n < bytes; n++) key[at + bytes - 1 - n] = (value >>> (DIGIT_BITS * n)) & 0x7f;
}

/**
 * Four bytes of a key in the heap, as a number that sorts as they do if it is read as unsigned.
 * Each byte is raised by one, so that 0 can stand for those past the key's end.
 */
export function wordAt(at: number, end: number): number {
  const length = (end - at) | 0;
  // Ones for the bytes that the key has, with no branch. A shift by 32 would be one by 0.
  const mask = (~(-1 >>> (length << 3)) | ((3 - length) >> 31)) & ~(length >> 31);
  return ((heap.view.getInt32(at) & mask) + (0x01010101 & mask)) | 0;
}
