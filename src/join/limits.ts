export const MIB = 1024 * 1024;

export const LIMITS = {
  /** The engine holds both inputs in memory. */
  inputBytes: 1024 * MIB,
  recordBytes: 16 * MIB,
  columns: 16_384,
  reducers: 1000,
  /** A result is refused when it passes both of these. */
  resultRows: 100_000_000,
  resultGrowth: 10,
};
