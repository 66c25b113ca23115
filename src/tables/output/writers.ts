import { isGzipName, outputFormatOf, type OutputFormat } from '../../join/inputs/formats';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import { FORMATS } from '../formats';
import type { JoinedRows, TypedFormat } from '../typing/typedResult';
import { checkFileTarget, writeWholeFile, type Target } from './outputFile';

type Pieces = AsyncIterable<Uint8Array | string>;

export async function checkOutputFile(target: Target): Promise<OutputFormat> {
  const format = outputFormatOf(target.path);
  if (!format) throw new JoinError(message('unwritableFormat', { file: target.path }));
  await checkFileTarget(target);
  return format;
}

export async function checkRejectsFile(target: Target): Promise<void> {
  const format = outputFormatOf(target.path);
  if (format !== 'csv' && format !== 'tsv') throw new JoinError(message('rejectsAreCsv', { file: target.path }));
  await checkFileTarget(target);
}

/** Writes a result in one of the formats that have types. */
export async function writeCells(target: Target, format: TypedFormat, rows: JoinedRows): Promise<void> {
  await writeAsNamed(target, cellPieces(target.path, format, rows));
}

/** The bytes of such a result. `file` is what messages call it. */
export async function* cellPieces(file: string, format: TypedFormat, rows: JoinedRows): Pieces {
  const { typedResult } = await import('../typing/typedResult');
  const write = await Object.values(FORMATS).flatMap(({ writers }) => writers?.[format] ?? [])[0]!();
  yield* write(await typedResult(rows, format, file));
}

/** Packs the pieces in gzip if the name says so. */
export const writeAsNamed = (target: Target, pieces: Pieces): Promise<void> =>
  writeWholeFile(target, isGzipName(target.path) ? gzipped(pieces) : pieces);

async function* gzipped(pieces: Pieces): AsyncGenerator<Uint8Array> {
  const [{ pipeline }, { createGzip }] = await Promise.all([import('node:stream'), import('node:zlib')]);
  // A piece is only good until the next is asked for, and a stream asks ahead.
  async function* copies(): AsyncGenerator<Buffer> {
    for await (const piece of pieces) yield Buffer.from(piece);
  }
  // Errors reach the reader through the last stream, so the callback has nothing to do.
  yield* pipeline(copies(), createGzip(), () => undefined);
}
