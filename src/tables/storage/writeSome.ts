import { writeSync } from 'node:fs';
import { MIB } from '../../join/limits';

/**
 * Linux caches a file in pages as large as its writes. The largest must be cut from memory that has long been free,
 * which a virtual machine has to get back from its host first. That can double the time of a join that spills.
 */
const MOST_BYTES = MIB / 4;

/** Like `writeSync`, it may write less than it is given, and says how much. */
export const writeSome = (file: number, bytes: Uint8Array, offset: number, length: number, position?: number): number =>
  writeSync(file, bytes, offset, Math.min(length, MOST_BYTES), position);
