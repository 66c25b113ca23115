import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import type { ColumnType } from '../../../join/columns/columnTypes';
import type { Cell } from '../../../join/keys/keys';
import { MIB } from '../../../join/limits';
import { BatchReader, BatchWriter } from '../../../kernel/batch';
import type { ResultTable } from '../../table';
import { fitsNanoseconds, storedColumn, type Footer, type SchemaElement } from './storedColumn';
import { WRITER_NAME } from './valueTypes';
import { writeChunk } from './writeChunk';

/** The writer takes many times this in memory. */
const ROW_GROUP_CHARACTERS = 2 * MIB;
const MAGIC = Buffer.from('PAR1');

/** Every column is optional, and every page has a checksum. */
export async function* writeParquet(table: ResultTable): AsyncGenerator<Uint8Array> {
  const columns = (await storableTypes(table)).map(storedColumn);
  const root: SchemaElement = { name: 'root', num_children: columns.length };
  const elements = columns.map(({ element }, at): SchemaElement => ({
    ...element,
    name: table.names[at]!,
    repetition_type: 'OPTIONAL',
  }));
  const file = new ByteWriter();
  // The writer counts its offset in the file apart from its place in the buffer.
  const drain = (): Uint8Array => {
    const bytes = file.getBytes().slice();
    file.index = 0;
    return bytes;
  };

  const groups: Footer['row_groups'] = [];
  file.appendBytes(MAGIC);
  for await (const { rows, cellsOf } of rowGroups(table)) {
    const chunks = columns.map(({ parse }, at) => {
      const values = cellsOf(at).map((cell) => (cell === null ? null : parse(cell)));
      return writeChunk(file, root, elements[at]!, values);
    });
    const total_byte_size = chunks.reduce((sum, chunk) => sum + chunk.meta_data!.total_uncompressed_size, 0n);
    groups.push({ columns: chunks, total_byte_size, num_rows: BigInt(rows) });
    yield drain();
  }
  const num_rows = groups.reduce((sum, group) => sum + group.num_rows, 0n);
  const schema = [root, ...elements];
  writeMetadata(file, {
    version: 2,
    created_by: WRITER_NAME,
    schema,
    num_rows,
    row_groups: groups,
    metadata_length: 0,
  });
  file.appendBytes(MAGIC);
  yield drain();
}

/** Hive's timestamps have nanoseconds and any year. Those that need both can only be text. */
async function storableTypes(table: ResultTable): Promise<ColumnType[]> {
  const types = [...table.types];
  const watched = types.flatMap((type, column) =>
    type.kind === 'timestamp' && type.digits === 9 ? [{ type, column, isFar: false, isFine: false }] : [],
  );
  if (watched.length === 0) return types;
  for await (const rows of table.batches()) {
    for (const seen of watched) {
      const cells = rows.flatMap((row) => row[seen.column] ?? []);
      seen.isFar ||= !cells.every(fitsNanoseconds);
      seen.isFine ||= cells.some((cell) => /\.\d{7}/.test(cell));
    }
  }
  for (const { type, column, isFar, isFine } of watched) {
    if (isFar) types[column] = isFine ? { kind: 'text' } : { ...type, digits: 6 };
  }
  return types;
}

/** Each column's cells, packed, since strings that waited for a whole row group would grow the heap. */
async function* rowGroups(table: ResultTable): AsyncGenerator<{ rows: number; cellsOf: (column: number) => Cell[] }> {
  const columns = table.names.map(() => new BatchWriter(64));
  const cellsOf = (column: number): Cell[] => {
    const cells = columns[column]!.take();
    return new BatchReader(cells, cells.length).cells();
  };
  let [rows, size] = [0, 0];
  for await (const batch of table.batches()) {
    for (const row of batch) {
      columns.forEach((writer, column) => {
        const cell = row[column];
        if (typeof cell === 'string') writer.addText(cell);
        else writer.addNulls();
        size += 8 + (cell?.length ?? 0);
      });
    }
    rows += batch.length;
    if (size < ROW_GROUP_CHARACTERS) continue;
    yield { rows, cellsOf };
    [rows, size] = [0, 0];
  }
  if (rows > 0) yield { rows, cellsOf };
}
