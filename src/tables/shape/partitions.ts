// Hive, Spark and DuckDB keep some columns in the names of folders: `year=2024/month=1/part-0`.
import { findColumn, foldName } from '../../join/columns/columns';
import { TEXT, type ColumnType } from '../../join/columns/columnTypes';
import type { Cell } from '../../join/keys/keys';
import type { TableOfBytes } from '../binaryKeys';
import { partitionsOf } from '../storage/listing';
import type { Draft, Source } from '../table';
import { arrangedCut } from './arrange';
import { firstRowsOf } from './sample';

const WHOLE_NUMBER = /^(0|-?[1-9]\d{0,17})$/;

/** Opens the files, and gives the table a last column for each of their partitions. */
export async function withPartitions(source: Source, open: (source: Source) => Promise<Draft>): Promise<Draft> {
  const byPart = new Map(source.files.map(({ part }) => [part, partitionsOf(part ?? '')]));
  const names = [...new Set([...byPart.values()].flatMap((values) => [...values.keys()]))];
  if (names.length === 0) return open(source);
  const isPartition = (ref: string): boolean => names.some((name) => foldName(name) === foldName(ref));
  const draft = await open({ ...source, keyRefs: source.keyRefs.filter((ref) => !isPartition(ref)) });
  return {
    get rows() {
      return draft.rows;
    },
    finish: (otherRows) => partitioned(draft.finish(otherRows), names, byPart),
  };
}

function partitioned(inner: TableOfBytes, all: string[], byPart: Map<string | undefined, Map<string, Cell>>) {
  const { columns } = inner.info;
  // Some writers keep the column in the files too.
  const names = all.filter((name) => findColumn(columns, name) === undefined);
  const valuesOf = (part?: string): Cell[] => names.map((name) => byPart.get(part)?.get(name) ?? null);
  const typeOf = (name: string): ColumnType =>
    [...byPart.values()].every((values) => WHOLE_NUMBER.test(values.get(name) ?? '0'))
      ? { kind: 'integer', bits: 64 }
      : TEXT;
  function described(): Pick<TableOfBytes, 'info' | 'sample'> {
    const { info, sampleParts } = inner;
    const sample = inner.sample.map((row, n) => [
      ...columns.map((_, column) => row[column] ?? null),
      ...valuesOf(sampleParts?.[n]),
    ]);
    const types = info.types && [...info.types, ...names.map(typeOf)];
    const wider = [...columns, ...names];
    return { sample, info: { ...info, columns: wider, types, firstRows: firstRowsOf(wider, sample) } };
  }

  const own = columns.map((_, column) => column);
  const isOwn = (column: number): boolean => column < columns.length;
  const table: TableOfBytes = {
    ...described(),
    wantsBom: inner.wantsBom,
    read(options) {
      const reading = inner.read({ ...options, columns: options.columns?.filter(isOwn) });
      return {
        async *cuts() {
          for await (const cut of reading.cuts()) yield arrangedCut(cut, [...own, ...valuesOf(cut.split.part)]);
        },
        report: () => reading.report(),
      };
    },
    async takeAsBinary(wanted) {
      await inner.takeAsBinary?.(wanted.filter(isOwn));
      const { info, sample } = described();
      Object.assign(table, { sample, info: { ...table.info, ...info } });
    },
  };
  return table;
}
