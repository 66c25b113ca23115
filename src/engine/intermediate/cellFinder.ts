import { CLOSENESS, closenessOfCell } from '../../join/run/search';
import type { BatchReader } from '../../kernel/batch';

/** Text whose only other spelling is in upper-case ASCII. */
const SPELT_ONE_WAY = /^[\0-\x7f\u4e00-\u9fff]*$/;
const LOWER = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte));

/** Says how close the closest of a record's remaining cells is. Most cells are ruled out without being decoded. */
export function cellFinder(wanted: string): (record: BatchReader) => number {
  const needle = Buffer.from(wanted);
  const isSpeltOneWay = SPELT_ONE_WAY.test(wanted);
  function closenessOf(record: BatchReader): number {
    if (isSpeltOneWay && !holds(record, needle)) return CLOSENESS.none;
    if (!isAscii(record)) return closenessOfCell(record.cell(), wanted);
    if (!isSpeltOneWay) return CLOSENESS.none;
    return record.end - record.start === needle.length ? CLOSENESS.cell : CLOSENESS.inCell;
  }
  return (record) => {
    let closest = CLOSENESS.none;
    while (record.nextCell()) closest = Math.max(closest, closenessOf(record));
    return closest;
  };
}

function holds({ bytes, start, end }: BatchReader, needle: Uint8Array): boolean {
  for (let at = start; at + needle.length <= end; at++) {
    let same = 0;
    while (same < needle.length && LOWER[bytes[at + same]!] === needle[same]) same++;
    if (same === needle.length) return true;
  }
  return false;
}

function isAscii({ bytes, start, end }: BatchReader): boolean {
  for (let at = start; at < end; at++) if (bytes[at]! > 0x7f) return false;
  return true;
}
