// The kernel's functions as the host sees them. Each is described where it is written, in assembly/.

/** Where something lies in the kernel's memory. It is good until the kernel is reset, or rewound to before it. */
export type Handle<Of extends string = string> = number & { readonly of: Of };

export type Mark = Handle<'mark'>;
export type Batch = Handle<'batch'>;
/** A list of records, wherever they lie. */
export type Records = Handle<'records'>;
export type Keys = Handle<'keys'>;
/** See blocks.ts. */
export type Blocks = Handle<'blocks'>;
export type BoundBlocks = Handle<'bound blocks'>;
export type Writer = Handle<'writer'>;

interface Counter {
  value: number;
}

export interface Exports {
  memory: WebAssembly.Memory;
  reset(): void;
  mark(): Mark;
  rewind(to: Mark): void;
  partOf(bytes: Handle, start: number, end: number): Handle;
  newBytes(capacity: number): Handle;
  extend(bytes: Handle, extra: number): number;
  clear(bytes: Handle): void;

  setDialect(text: Handle, isRun: boolean, quotes: boolean, escapes: boolean, spaced: boolean, nulls: boolean): void;
  setShape(width: number, spareCells: number, dropsOverhang: boolean, mostColumns: number, mostBytes: number): void;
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
  hashColumns(records: Records, parts: Handle): Handle;
  partitionByHash(keys: Keys, reducers: number): void;
  sortedRun(records: Records, keys: Keys, sampleEvery: number, firstSample: number): Handle;
  cutRun(keys: Handle, borders: Handle): Handle;
  merge(keys: Handle, ends: Handle, leftSlices: number): Handle;
  tally(sizes: Handle, places: number): Handle;
  zip(lefts: Handle, rights: Handle): Handle;
  addPieces(pieces: Handle, slice: number, count: number): void;
  slicesFor(pieces: Handle, slices: number, from: number, to: number): Handle;
  cursorsIn(records: Handle, used: Handle, ends: Handle, firstRows: Handle): Handle;
  gather(pieces: Handle, cursors: Handle, from: number, to: number): Records;
  dealRecords(records: Records, piles: number): Handle;

  ordinalsOf(texts: Keys, scale: number, descending: boolean): Handle;
  misfit: Counter;
  ranksOf(cells: Handle): Handle;
  sweepKeys(keys: Keys, onlyGroup: Handle, ordinals: Handle, tag: number, reducers: number): Keys;
  regroup(groups: Handle): Handle;
  interleave(lists: Handle, count: number, order: Handle): Handle;
  listDoubtfulCells(sizes: Handle, lefts: Records, rights: Records, columns: Handle, most: number): number;
  withUnequalKeys(groups: Handle, leftKeys: Keys, rightKeys: Keys): Handle;

  tableEntries(records: Records, keys: Keys, recordBytes: number): Handle;
  newTable(records: number, buckets: number): Handle;
  indexEntries(table: Handle, entries: Handle): void;
  listGroups(table: Handle): void;
  groupKey(table: Handle, group: number): Handle;
  firstRecords(table: Handle, group: number, most: number): Records;
  countVerdicts(verdicts: Handle, verdict: number): number;
  wantRows(writer: Writer, areLeft: boolean, rule: Handle, from: number, to: number): Handle;
  joinRecords(table: Handle, records: Records, keys: Keys, wanted: Handle | 0): Handle;
  pairCount: Counter;
  countEach(groups: Handle, counts: Handle): void;
  setBits(filter: Handle, bits: number, hashes: number, keys: Handle): void;
  sieve(filter: Handle, bits: number, hashes: number, records: Records, keys: Keys): Handle;

  setSpelling(delimiter: number, quotes: boolean): void;
  pairGroups(sizes: Handle, silent: Handle, rule: Handle, from: number, to: number): Blocks;
  usedBy(blocks: Blocks, isLeft: boolean): Handle;
  bind(blocks: Blocks, isLeft: boolean, records: Records, first: number): void;
  newWriter(layouts: Handle, constants: Handle, limit: number, isNumbered: boolean): Writer;
  writeBlocks(writer: Writer, blocks: BoundBlocks): void;
  deal(rows: Handle, first: number, shift: number, piles: number, keepsFrames: boolean): Handle;
  unquotableText(): Handle;
}

/** What the kernel calls back. */
export interface Host {
  comparedPart(part: number, text: number, length: number): Handle;
}
