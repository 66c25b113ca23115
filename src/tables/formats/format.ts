import type { OutputFormat } from '../../join/inputs/formats';
import type { SplitReader } from '../split';
import type { Draft, ResultTable, Source } from '../table';

export type Writer = (table: ResultTable) => AsyncIterable<Uint8Array | string>;

/** All that the rest of Cogroup knows of a file format. Its code is loaded only by the joins that need it. */
export interface Format {
  /** Of a file's first bytes, one to a character. Text may start with any letters, so it holds more than those. */
  signature?: RegExp;
  open(source: Source): Promise<Draft>;
  /** Left out, its splits are batches already. */
  splitReader?(): Promise<SplitReader<never>>;
  /** Delimited text has none, since the kernel writes it. */
  writers?: Partial<Record<OutputFormat, () => Promise<Writer>>>;
}
