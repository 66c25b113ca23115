// A log is a header and then frames, each a new version of one page. A frame counts if it has the header's salts
// and the right running checksum, and if a frame that ends a transaction follows. See sqlite.org/fileformat2.html.
import { viewOf } from '../../../kernel/batch';
import type { OpenFile } from './openFile';

/** Each time that a log is started over, its header gets new salts. */
export const LOG_HEADER = { magic: 0, pageBytes: 8, salts: 16, checksum: 24, bytes: 32 };
const FRAME = { page: 0, pagesAfterCommit: 4, salts: 8, checksum: 16, bytes: 24 };
/** Its last bit is set where the checksums are of big-endian words. */
const MAGIC = 0x377f0682;
const LARGEST_PAGE = 65_536;

export interface Committed {
  pageBytes: number;
  /** The size of the database after the last commit. */
  pages: number;
  /** Where the newest version of each page lies in the log. Pages count from 1. */
  offsets: Map<number, number>;
}

/** Nothing if the log holds no whole transaction. */
export function readLog(log: OpenFile): Committed | undefined {
  const header = viewOf(log.firstBytes(LOG_HEADER.bytes));
  if (header.byteLength < LOG_HEADER.bytes) return undefined;
  const [magic, pageBytes] = [header.getUint32(LOG_HEADER.magic), header.getUint32(LOG_HEADER.pageBytes)];
  if ((magic & ~1) !== MAGIC || pageBytes > LARGEST_PAGE || pageBytes % 512 !== 0) return undefined;
  const checksum = new Checksum(magic === MAGIC);
  if (!checksum.add(header, 0, LOG_HEADER.checksum).isAt(header, LOG_HEADER.checksum)) return undefined;

  const committed: Committed = { pageBytes, pages: 0, offsets: new Map() };
  const pending = new Map<number, number>();
  const bytes = Buffer.alloc(FRAME.bytes + pageBytes);
  const frame = viewOf(bytes);
  const { size } = log.stats;
  for (let at = LOG_HEADER.bytes; at < size && log.read(bytes, at); at += bytes.length) {
    if (frame.getBigUint64(FRAME.salts) !== header.getBigUint64(LOG_HEADER.salts)) break;
    if (!checksum.add(frame, 0, FRAME.salts).add(frame, FRAME.bytes, bytes.length).isAt(frame, FRAME.checksum)) break;
    pending.set(frame.getUint32(FRAME.page), at + FRAME.bytes);
    const pages = frame.getUint32(FRAME.pagesAfterCommit);
    if (pages === 0) continue;
    committed.pages = pages;
    for (const [page, offset] of pending) committed.offsets.set(page, offset);
    pending.clear();
  }
  return committed.pages > 0 ? committed : undefined;
}

class Checksum {
  private first = 0;
  private second = 0;

  constructor(private readonly isLittleEndian: boolean) {}

  add(view: DataView, start: number, end: number): this {
    let { first, second } = this;
    for (let at = start; at < end; at += 8) {
      first = (first + view.getInt32(at, this.isLittleEndian) + second) | 0;
      second = (second + view.getInt32(at + 4, this.isLittleEndian) + first) | 0;
    }
    [this.first, this.second] = [first, second];
    return this;
  }

  isAt(view: DataView, at: number): boolean {
    return view.getInt32(at) === this.first && view.getInt32(at + 4) === this.second;
  }
}
