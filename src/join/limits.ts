export const MIB = 1024 * 1024;

export const LIMITS = {
  /** What cannot be streamed, once unpacked: a workbook, a page of Parquet, or a Parquet file in gzip or HDFS. */
  heldBytes: 1024 * MIB,
  /** What a zip or Zstandard file unpacks to is refused when it passes both this size and this many times its own. */
  freeExpansion: 256 * MIB,
  expansion: 200,
  /** The library cannot reach further back than this. */
  zstdWindow: 32 * MIB,
  /** In one input. They are counted in 32 bits. */
  records: 2 ** 32 - 1,
  recordBytes: 16 * MIB,
  columns: 16_384,
  jsonDepth: 200,
  /** Rows times columns, in a small file. Parquet can state billions of equal cells in a few bytes. */
  parquetCells: 200_000_000,
  /** Excel's own limits. */
  sheetRows: 1_048_576,
  sheetCellLength: 32_767,
  reducers: 1000,
  /** In one chain. */
  inputs: 64,
  /** Rows that the panel looks through to sort them or to filter them by text. */
  siftedRows: 20_000_000,
  /** A result is refused when it passes both of these. */
  resultRows: 100_000_000,
  resultGrowth: 10,
};

export const resultLimit = (inputRows: number): number => Math.max(LIMITS.resultRows, LIMITS.resultGrowth * inputRows);

/** How many pairs of similar keys one run lists. */
export const MOST_SUGGESTED_PAIRS = 500;
