import { readFileSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import { parquetMetadata, type FileMetaData } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { afterAll } from 'vitest';
import { newJoin } from '../../src/join/description';
import type { Cell } from '../../src/join/keys/keys';
import { rowsIn } from '../../src/kernel/batch';
import { readParquetSplit, type ParquetSplit } from '../../src/tables/formats/parquet/parquetSplit';
import { openTables } from '../../src/tables/openTables';
import { scratch, type Files } from './scratch';

const duckdb = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false', threads: '1' });
const connection = await duckdb.connect();
afterAll(() => duckdb.closeSync());

const literal = (path: string): string => `'${path.replaceAll("'", "''")}'`;

export async function parquetOf(query: string, options = ''): Promise<Buffer> {
  const path = scratch()('a.parquet');
  await connection.run(`copy (${query}) to ${literal(path)} (format parquet${options})`);
  return readFileSync(path);
}

/** What DuckDB answers, where `t` is this file. */
export async function askDuckdb(bytes: Uint8Array, query: string): Promise<unknown[][]> {
  const file = `read_parquet(${literal(scratch({ 't.parquet': bytes })('t.parquet'))})`;
  return (await connection.runAndReadAll(`with t as (from ${file}) ${query}`)).getRows();
}

/** A file that pyarrow wrote. */
export const fixture = (name: string): Buffer =>
  readFileSync(new URL(`parquet-files/${name}.parquet`, import.meta.url));

export function withFooter(bytes: Buffer, edit: (metadata: FileMetaData) => void): Buffer {
  const writer = new ByteWriter();
  const metadata = parquetMetadata(new Uint8Array(bytes).buffer);
  const pages = bytes.subarray(0, -8 - metadata.metadata_length);
  edit(metadata);
  writeMetadata(writer, metadata as Parameters<typeof writeMetadata>[1]);
  return Buffer.concat([pages, writer.getBytes(), Buffer.from('PAR1')]);
}

/** Reads the first of these files, or the folder that it is in, as a thread would: from copies of its splits. */
export async function readParquet(files: Files, options: { splitBytes?: number; columns?: number[] } = {}) {
  const path = scratch(files)(Object.keys(files)[0]!.split('/')[0]);
  const { left } = await openTables(newJoin({ path }, { path: 'other.csv' }), { 'other.csv': 'k,v\n0,0\n' });
  const batches: Cell[][][] = [];
  let splits = 0;
  const reading = left.read({ splitBytes: 1 << 20, borrow: (bytes) => new Uint8Array(bytes), ...options });
  for await (const { split, settle } of reading.cuts()) {
    const reader = readParquetSplit(structuredClone(split) as ParquetSplit);
    let next = reader.next();
    for (; !next.done; next = reader.next()) batches.push(rowsIn(next.value));
    await settle(next.value);
    splits++;
  }
  return { ...left.info, rows: batches.flat(), splits };
}
