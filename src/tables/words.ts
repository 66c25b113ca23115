// Tests of four bytes at once. Each gives 0 if no byte passes, and else sets the top bit of the lowest that does.

const ONES = 0x01010101;
const TOPS = 0x80808080 | 0;

/** A word with this ASCII byte in all four places. */
export const everyByte = (byte: number): number => Math.imul(byte, ONES);

/** Subtracting borrows into a byte's top bit only where the byte is the smaller. */
export const hasByteBelow = (word: number, limits: number): number => ((word - limits) | 0) & ~word & TOPS;

export const hasByte = (word: number, bytes: number): number => hasByteBelow(word ^ bytes, ONES);

export const hasNonAscii = (word: number): number => word & TOPS;

/** Which byte of a little-endian word passed first. */
export const firstHit = (hits: number): number => (31 - Math.clz32(hits & ~(hits - 1))) >> 3;
