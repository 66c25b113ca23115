import { resultColumns, resultHasHeader, type ResultColumn } from '../join/columns/columns';
import { isGzipName, outputDelimiterOf, outputFormatOf, type OutputFormat } from '../join/inputs/formats';
import { RULES } from '../join/joinTypes';
import type { Cell } from '../join/keys/keys';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { totalSize, type ByteSource } from '../tables/storage/byteSource';
import { CellReading } from '../tables/cellReading';
import { delimitedText } from '../tables/formats/delimited/writeText';
import { openImported } from '../tables/formats/imported/importedTable';
import { unpacked } from '../tables/storage/inputFiles';
import { writePartFiles, type Target } from '../tables/output/outputFile';
import { CHUNK_BYTES, type Table } from '../tables/table';
import { cellPieces, writeAsNamed } from '../tables/output/writers';
import type { HadoopStep } from './chain';

/** Where a result comes back to: a file, a folder of parts, or whoever prints it. */
type Download =
  | { file: Target }
  | { parts: Target }
  | { format?: OutputFormat; print: (text: AsyncIterable<Uint8Array | string>) => Promise<void> };

export type Destination = Download | { hdfs: string };

/** A name whose extension tells the destination's format. */
function nameOf(to: Destination): string {
  if ('print' in to) return `stdout.${to.format ?? 'csv'}`;
  return 'file' in to ? to.file.path : 'hdfs' in to ? to.hdfs : '';
}

/** How the reducers must write for a destination. */
export function resultForm(to: Destination, stated?: string): { delimiter: string; marksNulls?: boolean } {
  const name = nameOf(to);
  const format = outputFormatOf(name);
  const isDelimited = format === 'csv' || format === 'tsv';
  if ('hdfs' in to && (!isDelimited || isGzipName(name)))
    throw new JoinError(message('onlyTextInHdfs', { file: name }), { usage: true });
  return isDelimited ? { delimiter: stated ?? outputDelimiterOf(name) } : { delimiter: ',', marksNulls: true };
}

export interface JobResult extends HadoopStep {
  wantsBom: boolean;
  delimiter: string;
  /** One for each task that wrote rows. */
  parts: ByteSource[];
  rowCount: number;
}

export async function fetchResult(result: JobResult, to: Download, onRead: (done: number) => void): Promise<void> {
  const { join, tables, parts, rowCount } = result;
  const columns = resultColumns(result, join);
  const names = columns.map(({ name }) => name);
  const header = resultHasHeader(result, join);

  const total = totalSize(parts);
  let fetched = 0;
  async function* bytesOf(part: ByteSource): AsyncGenerator<Uint8Array> {
    for await (const chunk of part.chunks(CHUNK_BYTES)) {
      onRead((fetched += chunk.length) / total);
      yield chunk;
    }
  }
  async function* text(withMark: boolean): AsyncGenerator<Uint8Array> {
    if (withMark) yield Buffer.from('\ufeff');
    if (header) yield delimitedText([names], result.delimiter);
    for (const part of parts) yield* bytesOf(part);
  }

  if ('parts' in to)
    return writePartFiles(
      to.parts,
      parts.map((part) => [part.part!, bytesOf(part)]),
    );
  const file = nameOf(to);
  const format = outputFormatOf(file)!;
  if (format === 'csv' || format === 'tsv') {
    if ('print' in to) return to.print(text(false));
    return writeAsNamed(to.file, text(result.wantsBom));
  }
  const table = await openParts(file, parts, names);
  const batches = () => new CellReading(table).batches(onRead);
  async function* survey(some: ResultColumn[]): AsyncGenerator<Cell[][]> {
    const places = some.map((column) => columns.indexOf(column));
    for await (const rows of batches()) yield rows.map((row) => places.map((place) => row[place] ?? null));
  }
  const pieces = cellPieces(file, format, {
    tables,
    rule: RULES[join.type],
    inferTypes: join.inferTypes,
    columns,
    header,
    rowCount,
    batches,
    survey,
  });
  await ('print' in to ? to.print(pieces) : writeAsNamed(to.file, pieces));
}

/** Reducers that mark their NULLs write what an imported folder holds. */
export async function openParts(name: string, parts: ByteSource[], columns: string[]): Promise<Table> {
  const source = { side: 'left' as const, name, files: await unpacked(parts), input: { path: name }, keyRefs: [] };
  const draft = await openImported(source, { columns, hasNames: true, hasLineBreaks: true });
  return draft.finish(() => []);
}
