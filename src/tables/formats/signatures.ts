// Hive's and Spark's part files often have no extension, so the first bytes speak where the name does not.
// Text may start with any letters, as ORCID does, so each signature also holds something that text does not.
import { FORMATS } from '.';
import type { FileFormat } from '../../join/inputs/formats';

export const SIGNATURE_BYTES = 512;

const FOREIGN = Object.entries({
  // Excel 97's container, which also wraps a workbook that has a password.
  xls: /^\xd0\xcf\x11\xe0/,
  PDF: /^%PDF-\d/,
  ORC: /^ORC[^]*[\0\x04-\x08]/,
  Avro: /^Obj\x01[^]*(avro\.|[\0\x04-\x08\x0e-\x1a])/,
  SequenceFile: /^SEQ\x06/,
  RCFile: /^RCF\x01[\0\x01][^]*\0/,
  Arrow: /^ARROW1\0|^FEA1\0|^\xff\xff\xff\xff[^]{3}\0/,
  SQLite: /^SQLite format 3\0/,
  DuckDB: /^[^]{8}DUCK[^]\0/,
  HDF5: /^\x89HDF\r\n/,
  // These two are read, but not when they are packed again.
  gzip: /^\x1f\x8b/,
  zstd: /^\x28\xb5\x2f\xfd/,
  bzip2: /^BZh[1-9](1AY&SY|\x17rE8P\x90)/,
  xz: /^\xfd7zXZ\0/,
  LZ4: /^\x04\x22\x4d\x18/,
  Snappy: /^\xff\x06\0\0sNaPpY/,
  '7z': /^7z\xbc\xaf\x27\x1c/,
  RAR: /^Rar!\x1a\x07/,
  tar: /^[^]{257}ustar( {2})?\0/,
});

/** `start` is a file's first bytes, one to a character. */
export const readableFormat = (start: string): FileFormat | undefined =>
  (Object.keys(FORMATS) as FileFormat[]).find((name) => FORMATS[name].signature?.test(start));

/** The name of a format that is known and not read. */
export const foreignFormat = (start: string): string | undefined =>
  FOREIGN.find(([, signature]) => signature.test(start))?.[0];
