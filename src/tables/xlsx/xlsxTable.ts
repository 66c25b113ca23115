import { findColumn } from '../../join/columns';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import { explainDamage } from '../fileErrors';
import { readHeading, type HeadRow } from '../heading';
import { OddRows } from '../oddRows';
import { packRows } from '../packRows';
import { describeTable, sampleRows } from '../sample';
import type { Draft, Source } from '../table';
import { readSheet } from './readSheet';
import { openWorkbook, type Sheet, type Workbook } from './workbook';

export async function openXlsx(source: Source): Promise<Draft> {
  const file = source.files[0]!;
  const workbook = await openWorkbook(file).catch((error: unknown) => {
    throw explainDamage(error, file.name, 'xlsx');
  });
  const sheet = chooseSheet(workbook, source);
  async function* rowsBelow(line: number) {
    for await (const { rows, done } of readSheet(workbook, sheet)) {
      yield { rows: rows.filter((row) => row.line > line), done };
    }
  }

  // A cell has its column wherever it stands, so the table is as wide as its widest row.
  const head: HeadRow[] = [];
  const extent = { width: 1, rows: 0, lastLine: 0 };
  for await (const { rows } of rowsBelow(source.input.skip ?? 0)) {
    for (const { line, cells } of rows) {
      extent.width = Math.max(extent.width, cells.length);
      extent.rows++;
      extent.lastLine = line;
      if (head.length < sampleRows(extent.width)) head.push({ line, cells: Array.from(cells, (cell) => cell ?? '') });
    }
  }
  if (head.length === 0) {
    const what = message('emptySheet', { file: file.name, sheet: sheet.name });
    throw new JoinError(what, { remedy: { side: source.side, option: 'sheet' } });
  }

  return {
    rows: head.map(({ cells }) => cells),
    finish(otherRows) {
      const heading = readHeading(source, file, head, otherRows, extent.width);
      const { header, titles, sample, findings } = heading;
      const skip = (header ?? head[0]!).line - 1;
      const form = { sheet: sheet.name, sheets: workbook.sheets.map(({ name }) => name), skip };
      return {
        info: describeTable(source, 'xlsx', form, heading),
        sample,
        // Its text came from Excel, and a CSV goes back there intact only with the mark.
        wantsBom: true,
        async read(splitBytes, onSplit) {
          await packRows(source, () => rowsBelow(header?.line ?? skip), splitBytes, onSplit);
          const oddRows = new OddRows();
          oddRows.blank = Math.max(0, extent.lastLine - skip - (extent.rows - titles.length));
          return oddRows.report(source, extent.width, findings);
        },
      };
    },
  };
}

function chooseSheet({ name: file, sheets }: Workbook, { side, input }: Source): Sheet {
  const names = sheets.map(({ name }) => name);
  if (names.length === 0) throw new JoinError(message('unreadableFormat', { file }));
  if (input.sheet === undefined) return sheets.find(({ hidden }) => !hidden) ?? sheets[0]!;
  const index = findColumn(names, input.sheet);
  if (index !== undefined) return sheets[index]!;
  const what = message('unknownSheet', { file, sheet: input.sheet, sheets: names });
  throw new JoinError(what, { usage: true, remedy: { side, option: 'sheet' } });
}
