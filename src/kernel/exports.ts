// The kernel's functions as the host sees them. Each is described where it is written, in assembly/.

/** Where something lies in the kernel's memory. It is good until the kernel is reset. */
export type Handle<Of extends string = string> = number & { readonly of: Of };

export type Batch = Handle<'batch'>;
/** A list of records, wherever they lie. */
export type Records = Handle<'records'>;
export type Keys = Handle<'keys'>;

interface Counter {
  value: number;
}

export interface Exports {
  memory: WebAssembly.Memory;
  keepAll(): void;
  reset(): void;
  partOf(bytes: Handle, start: number, end: number): Handle;
  newBytes(capacity: number): Handle;
  extend(bytes: Handle, extra: number): number;
  clear(bytes: Handle): void;

  setDialect(quotes: boolean, escapes: boolean, spaced: boolean, nulls: boolean, columns: number, bytes: number): void;
  setSeparator(text: Handle, isRun: boolean): void;
  setShape(width: number, spareCells: number, dropsOverhang: boolean): void;
  beginText(text: Handle, isLast: boolean): Batch;
  moveTo(offset: number, line: number): void;
  scan(most: number): number;
  cursor: Counter;
  line: Counter;
  recordStart: Counter;
  recordLine: Counter;
  cellCount: Counter;
  endsEmpty: Counter;
  records: Counter;
  emptyEnds: Counter;
  quotedCells: Counter;
  spacedCells: Counter;
  tightCells: Counter;
  tightQuotes: Counter;

  newChecksum(): Handle<'checksum'>;
  addStripes(checksum: Handle<'checksum'>, bytes: Handle): void;
  endChecksum(checksum: Handle<'checksum'>, rest: Handle): number;

  addValues(records: Records, batch: Batch): void;
  keysOf(records: Records, parts: Handle): Keys;
  partitionByHash(keys: Keys, reducers: number): void;
  sortedRun(records: Records, keys: Keys, sampleEvery: number, firstSample: number): Handle;
  cutRun(keys: Handle, borders: Handle): Handle;
  merge(keys: Handle, ends: Handle, leftSlices: number): Handle;
  tally(sizes: Handle, places: number): Handle;
  gather(pieces: Handle, firstRows: Handle, from: number, to: number): Records;
  dealRecords(records: Records, piles: number): Handle;

  ordinalsOf(texts: Keys, areTimes: boolean, descending: boolean): Handle;
  misfit: Counter;
  ranksOf(cells: Handle): Handle;
  sweepKeys(keys: Keys, onlyGroup: Handle, ordinals: Handle, tag: number, reducers: number): Keys;
  interleave(lists: Handle, count: number, order: Handle): Handle;
  listDoubtfulCells(sizes: Handle, lefts: Records, rights: Records, columns: Handle, most: number): number;
  withUnequalKeys(groups: Handle, leftKeys: Keys, rightKeys: Keys): Handle;

  tableEntries(records: Records, keys: Keys, recordBytes: number): Handle;
  indexEntries(entries: Handle, count: number, slots: number): Handle;
  lookUp(table: Handle, keys: Keys, count: number): Handle;
  pairCount: Counter;
  setBits(filter: Handle, bits: number, hashes: number, keys: Handle): void;
  sieve(filter: Handle, bits: number, hashes: number, records: Records, keys: Keys): Handle;

  setSpelling(delimiter: number, quotes: boolean): void;
  blocksOf(
    partners: Handle,
    streamed: number,
    matched: number,
    once: boolean,
    alone: number,
    from: number,
    to: number,
  ): Handle;
  narrowBlocks(blocks: Handle, side: number): Handle;
  writeRows(
    blocks: Handle,
    lefts: Records,
    rights: Records,
    layouts: Handle,
    constants: Handle,
    limit: number,
    isNumbered: boolean,
    scattered: number,
  ): Handle;
  deal(rows: Handle, first: number, shift: number, piles: number, keepsFrames: boolean): Handle;
  rowCount: Counter;
  unquotableText(): Handle;
}

/** What the kernel calls back. */
export interface Host {
  comparedPart(part: number, text: number, length: number): Handle;
  fetchSlice(slice: number): Handle;
}
