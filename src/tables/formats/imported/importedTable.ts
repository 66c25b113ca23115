import { headerNames } from '../../../join/columns/columns';
import { withNulls } from '../delimited/delimitedTable';
import { TextForm } from '../delimited/doubts';
import { headRows, readHead } from '../delimited/head';
import type { Dialect } from '../../../kernel/scanner';
import { describeTable, sampleRows } from '../../shape/sample';
import type { Draft, Source, Table, TextLayout } from '../../table';
import { TextSource } from '../../storage/text';
import type { ImportSchema } from './schema';

const DIALECT: Dialect = { delimiter: ',', quote: true, spaced: false, marksNulls: true };

export const importedLayout = ({ hasLineBreaks }: Pick<ImportSchema, 'hasLineBreaks'>): TextLayout => ({
  dialect: DIALECT,
  encoding: 'utf-8',
  skip: 0,
  isOneRecordPerLine: !hasLineBreaks,
});

/** Nothing is detected, and a table with no rows still has its columns. */
export async function openImported(source: Source, schema: ImportSchema): Promise<Draft> {
  const columns = headerNames(schema.columns);
  const texts: TextSource[] = [];
  for (const file of source.files) texts.push(await TextSource.open(file, source.side));
  const first = texts[0] ? headRows(await readHead(texts[0]), DIALECT, 0, sampleRows(columns.length)) : [];
  const rows = first.filter(({ fault }) => !fault).map(({ cells }) => cells);
  const sample = withNulls(rows);
  const parts = texts.map((text) => ({ text, top: { offset: 0, line: 1 } }));
  const shape = { width: columns.length, spareCells: 0, dropsOverhang: false };
  const table: Table = {
    info: describeTable(source, 'imported', {}, { columns, hasHeader: schema.hasNames, types: schema.types, sample }),
    sample,
    wantsBom: false,
    layout: importedLayout(schema),
    read: (options) => new TextForm(parts, { dialect: DIALECT, shape }).read(source, [], options),
  };
  return { rows: schema.hasNames ? [columns, ...rows] : rows, finish: () => table };
}
