import { headerNames } from '../../../join/columns/columns';
import type { Cell } from '../../../join/keys/keys';
import { MIB } from '../../../join/limits';
import { JoinError, type Problem } from '../../../join/problem';
import { message } from '../../../messages';
import { BatchReader } from '../../../kernel/batch';
import type { TableOfBytes } from '../../binaryKeys';
import { settledDraft } from '../../shape/namedTable';
import { describeTable, sampleRows } from '../../shape/sample';
import type { ByteSource } from '../../storage/byteSource';
import type { Draft, ReadOptions, Source } from '../../table';
import type { Cut } from '../../split';
import { Columns } from './columns';
import { readFooter, type ParquetFile } from './footer';
import { readParquetSplit, type ParquetSplit } from './parquetSplit';
import { rangesOf } from './ranges';

/** A sample of long cells, or of tiny parts, has fewer rows. */
const SAMPLE = { bytes: 16 * MIB, splits: 500 };

/** The parts of a folder are matched up by column name, so their schemas may differ. */
export async function openParquet(source: Source): Promise<Draft> {
  const parts = new ParquetParts(source);
  for (const part of source.files) await parts.columns.add(await parts.open(part));
  return settledDraft(await tableOf(parts));
}

async function tableOf(parts: ParquetParts): Promise<TableOfBytes> {
  const { source, columns } = parts;
  const names = headerNames(columns.names);
  if (names.length === 0) throw new JoinError(message('emptyFile', { file: source.name }));
  const { sample, sampleParts } = await firstRows(parts, sampleRows(names.length));
  const info = describeTable(source, 'parquet', {}, { columns: names, hasHeader: true, types: columns.types, sample });
  const table: TableOfBytes = {
    info,
    sample,
    sampleParts,
    wantsBom: false,
    read: (options) => ({ cuts: () => parts.cuts(options), report: () => ({ blankRows: 0, findings: [] }) }),
    async takeAsBinary(wanted) {
      const doubtful = wanted.filter((column) => columns.mayBeBinary(column));
      for (const column of doubtful) columns.takeAsBinary(column);
      if (doubtful.length > 0) Object.assign(table, await tableOf(parts));
    },
  };
  return table;
}

async function firstRows(parts: ParquetParts, count: number) {
  const rows: Cell[][] = [];
  const sampled = { sample: rows, sampleParts: [] as (string | undefined)[] };
  let bytes = 0;
  let splits = 0;
  for await (const cut of parts.cuts({ splitBytes: MIB })) {
    const batches = readParquetSplit(cut.split);
    let next = batches.next();
    for (; !next.done; next = batches.next()) {
      for (const reader = new BatchReader(next.value); reader.nextRecord();) {
        if (rows.length === count) break;
        rows.push(reader.cells());
        sampled.sampleParts.push(cut.split.part);
      }
      if (rows.length < count && (bytes += next.value.length) <= SAMPLE.bytes) continue;
      batches.return(undefined);
      return sampled;
    }
    await cut.settle(next.value);
    if (++splits === SAMPLE.splits) break;
  }
  return sampled;
}

class ParquetParts {
  readonly columns: Columns;
  private readonly opened = new Map<ByteSource, ParquetFile>();
  private last?: ByteSource;

  constructor(readonly source: Source) {
    this.columns = new Columns(source.name);
  }

  /** A folder may have thousands of footers, so only the last is kept, and those of parts that are held anyway. */
  async open(part: ByteSource): Promise<ParquetFile> {
    const file = this.opened.get(part) ?? (await readFooter(part));
    if (this.last && !this.last.held) this.opened.delete(this.last);
    this.opened.set((this.last = part), file);
    return file;
  }

  async *cuts(options: Pick<ReadOptions, 'splitBytes' | 'columns'>): AsyncGenerator<Cut & { split: ParquetSplit }> {
    const { splitBytes } = options;
    let bytesBefore = 0;
    for (const part of this.source.files) {
      const settle = async (fault: unknown): Promise<number> => {
        await part.onDisk?.checkUnchanged();
        if (fault) throw new JoinError((fault as Problem).message);
        return 0;
      };
      const opened = await this.open(part);
      const { name, bytes: file, groups } = opened;
      const fields = this.columns.fieldsOf(opened, options.columns);
      const leaves = fields.flatMap((field) => field?.leaves ?? []);
      const rows = groups.reduce((sum, group) => sum + group.rows, 0);
      let rowsRead = 0;
      for (const ranges of rangesOf(groups, leaves, splitBytes)) {
        for (const { from, to } of ranges) rowsRead += to - from;
        const bytesRead = bytesBefore + Math.round((part.size * rowsRead) / rows);
        yield {
          split: { format: 'parquet', name, file, fields, ranges, splitBytes, part: part.part, bytesRead },
          settle,
        };
      }
      bytesBefore += part.size;
    }
  }
}
