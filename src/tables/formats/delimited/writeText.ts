import type { Cell } from '../../../join/keys/keys';
import { JoinError } from '../../../join/problem';
import { bind } from '../../../kernel/blocks';
import type { Batch, Blocks } from '../../../kernel/exports';
import { Kernel } from '../../../kernel/kernel';
import { packLayouts, writeRows, type Spelling, type Written } from '../../../kernel/rows';
import { recordsIn } from '../../../kernel/sorting';
import { message } from '../../../messages';
import { BatchWriter } from '../../../kernel/batch';

/** Hive's delimiter. Its files have no quoting. */
export const HIVE = '\x01';

/** UTF-8 with LF, in which only the cells that need it are quoted. */
export const spellingFor = (delimiter: string): Spelling => ({ delimiter, canQuote: delimiter !== HIVE });

export function checkSpelling({ unquotable: text }: Written): void {
  if (text !== undefined) throw new JoinError(message('cannotQuote', { text }));
}

/** A few rows of one width, such as a header, as a result's own are written. */
export function delimitedText(rows: Cell[][], delimiter: string): Buffer {
  const width = rows[0]?.length ?? 0;
  const writer = new BatchWriter();
  for (const row of rows) writer.addRecord(row, width);
  if (width === 0) return Buffer.alloc(0);
  return Kernel.use((kernel) => {
    const batch = writer.take();
    const records = recordsIn(kernel, kernel.load(batch) as Batch, rows.length);
    const columns = rows[0]!.map((_, index) => ({ source: 'left', index }) as const);
    const blocks = bind(kernel, kernel.load(Uint32Array.of(0, 0, rows.length, 0, 0)) as Blocks, () => records);
    const form = { layouts: packLayouts({ kinds: [columns], constants: [] }), spelling: spellingFor(delimiter) };
    const written = writeRows(kernel, blocks, form, 3 * batch.length);
    checkSpelling(written);
    return Buffer.from(written.bytes);
  });
}
