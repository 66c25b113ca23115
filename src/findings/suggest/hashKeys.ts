import { NO_KEY } from '../../join/keys/keys';
import { partReader, type MatchRule } from '../../join/keys/matching';
import { BatchReader } from '../../kernel/batch';
import { NO_HASH } from './valueSketch';

/** A column, as it is compared under a rule or under none. */
export interface Reading {
  column: number;
  rule?: MatchRule;
}

const SPACE = 0x20;
const BACKSLASH = 0x5c;

/** The bytes of characters that are compared as they stand: printable ASCII, and most Latin, Cyrillic and Han. */
const IS_SETTLED = new Uint8Array(256)
  .fill(1, SPACE, 0x7f)
  .fill(1, 0x80, 0xc0)
  .fill(1, 0xc3, 0xcc)
  .fill(1, 0xd0, 0xd2)
  .fill(1, 0xe4, 0xea);

/** Puts a hash of 53 bits, between 0 and 1, in `hashes[row]`. Says whether all the bytes were settled. */
function hashInto(hashes: Float64Array, row: number, bytes: Uint8Array, start: number, end: number): boolean {
  let high = 0x1b873593;
  let low = 0x2545f491;
  let settled = 1;
  for (let at = start; at < end; at++) {
    const byte = bytes[at]!;
    settled &= IS_SETTLED[byte]!;
    high = Math.imul(high ^ byte, 0x9e3779b1);
    low = Math.imul(((low << 7) | (low >>> 25)) ^ byte, 0x5f356495);
  }
  high = Math.imul(high ^ (high >>> 16) ^ low, 0x85ebca6b);
  high = Math.imul(high ^ (high >>> 13), 0xc2b2ae35);
  hashes[row] = ((high ^ (high >>> 16)) >>> 0) / 2 ** 32 + (low >>> 11) / 2 ** 53;
  return settled === 1;
}

/** The hashes of one reading, for the rows of one batch. */
class ReadingHashes {
  hashes = new Float64Array(1 << 10);
  private readonly read;

  constructor(private readonly rule?: MatchRule) {
    this.read = partReader({ match: rule && [rule] });
  }

  /** Takes the cell that the reader stands on, and makes a string of it only if its bytes are not its key's. */
  take(reader: BatchReader, row: number): void {
    if (row === this.hashes.length) this.grow();
    const { bytes, start, end } = reader;
    const mayBeKey = !this.rule && bytes[start] !== SPACE && bytes[start] !== BACKSLASH && bytes[end - 1] !== SPACE;
    if (start < end && mayBeKey && hashInto(this.hashes, row, bytes, start, end)) return;
    const key = start < end ? this.read(reader.cell()) : NO_KEY;
    if (key === NO_KEY) this.hashes[row] = NO_HASH;
    else hashInto(this.hashes, row, Buffer.from(key), 0, Buffer.byteLength(key));
  }

  private grow(): void {
    const larger = new Float64Array(2 * this.hashes.length);
    larger.set(this.hashes);
    this.hashes = larger;
  }
}

function combined(first: Float64Array, second: Float64Array): Float64Array {
  const hashes = new Float64Array(first.length);
  for (let row = 0; row < hashes.length; row++) {
    const sum = 1021 * first[row]! + second[row]!;
    if (first[row] !== NO_HASH && second[row] !== NO_HASH) hashes[row] = sum - Math.floor(sum);
  }
  return hashes;
}

/** Makes a function that gives, for each key, a hash for each row of a batch. They are good until its next call. */
export function keyHasher(keys: Reading[][]): (batch: Uint8Array) => Float64Array[] {
  const readings = new Map(keys.flat().map((reading) => [reading, new ReadingHashes(reading.rule)]));
  const width = Math.max(...keys.flat().map(({ column }) => column + 1));
  const ofColumn = Array.from({ length: width }, (): ReadingHashes[] => []);
  for (const [{ column }, hashes] of readings) ofColumn[column]!.push(hashes);

  return (batch) => {
    const reader = new BatchReader(batch);
    let rows = 0;
    for (; reader.nextRecord(); rows++) {
      for (let column = 0; column < width && reader.nextCell(); column++) {
        const takers = ofColumn[column]!;
        for (let n = 0; n < takers.length; n++) takers[n]!.take(reader, rows);
      }
    }
    return keys.map((parts) =>
      parts.map((part): Float64Array => readings.get(part)!.hashes.subarray(0, rows)).reduce(combined),
    );
  };
}
