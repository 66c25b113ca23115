import { Readable } from 'node:stream';
import { ZipFile } from 'yazl';
import { isNumeric, TEXT, type ColumnType } from '../../../join/columns/columnTypes';
import type { Cell } from '../../../join/keys/keys';
import { LIMITS } from '../../../join/limits';
import { JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import type { ResultTable } from '../../table';
import { escapeText } from './cellText';
import { tableMarkXml } from './marks';
import { columnLetters } from './references';
import { storedMoment, storedNumber } from './storedValue';
import { StyleList } from './styleList';

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const SHEET = 'xl/worksheets/sheet1.xml';
const SHEET_NAME = 'Sheet1';

const override = (part: string, type: string): string =>
  `<Override PartName="/${part}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;

const relationships = (targets: Record<string, string>): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${Object.entries(targets)
    .map(([type, target], n) => `<Relationship Id="rId${n + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
${override('xl/workbook.xml', 'sheet.main')}${override('xl/styles.xml', 'styles')}${override(SHEET, 'worksheet')}</Types>`,
  '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
  'xl/_rels/workbook.xml.rels': relationships({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
};

const workbookXml = ({ header, names }: ResultTable): string =>
  `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets><sheet name="${SHEET_NAME}" sheetId="1" r:id="rId1"/></sheets>
<definedNames>${tableMarkXml({ sheet: SHEET_NAME, header, first: 0, last: names.length - 1 })}</definedNames></workbook>`;

export async function* writeXlsx(table: ResultTable): AsyncGenerator<Uint8Array> {
  refuseOversize(table);
  const styles = new StyleList();
  const sheet = Readable.from(sheetXml(table, styles), { objectMode: false });
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  for (const source of [sheet, zip]) source.on('error', (error: Error) => output.destroy(error));
  // A fixed time keeps the bytes the same from run to run.
  const options = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };
  const parts = { ...FIXED_PARTS, 'xl/workbook.xml': workbookXml(table) };
  for (const [name, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(XML + xml), name, options);
  zip.addReadStream(sheet, SHEET, options);
  // Only now is it known which formats the cells need.
  sheet.on('end', () => {
    const xml = `${XML}<styleSheet xmlns="${MAIN}">${styles.xml()}</styleSheet>`;
    zip.addBuffer(Buffer.from(xml), 'xl/styles.xml', options);
    zip.end();
  });
  yield* output;
}

function refuseOversize({ file, names, header, rowCount }: ResultTable): void {
  const rows = rowCount + Number(header);
  if (rows > LIMITS.sheetRows) throw new JoinError(message('sheetTooLong', { file, rows, limit: LIMITS.sheetRows }));
  if (names.length > LIMITS.columns) throw new JoinError(message('tooManyFields', { file, limit: LIMITS.columns }));
}

/** In characters. Excel shows a number or a date that is wider than its column as `####`. */
function columnWidth(type: ColumnType): number {
  if (type.kind === 'decimal') return Math.max(18, type.scale + 8);
  return type.kind === 'timestamp' ? 26 : isNumeric(type) ? 18 : 14;
}

async function* sheetXml(table: ResultTable, styles: StyleList): AsyncGenerator<string> {
  const { file, names, types, header, rowCount } = table;
  const letters = names.map((_, column) => columnLetters(column));
  let line = 0;

  function textXml(text: string, reference: string, style: number): string {
    const limit = LIMITS.sheetCellLength;
    if (text.length > limit) throw new JoinError(message('sheetCellTooLong', { file, cell: reference, limit }));
    return `<c r="${reference}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escapeText(text)}</t></is></c>`;
  }

  function cellXml(text: string, reference: string, type: ColumnType): string {
    if (type.kind === 'boolean') {
      const style = text === text.toLowerCase() ? styles.verbatim('General') : StyleList.PLAIN;
      return `<c r="${reference}" s="${style}" t="b"><v>${Number(/^[t1]/i.test(text))}</v></c>`;
    }
    const stored = type.kind === 'text' ? undefined : isNumeric(type) ? storedNumber(text, type) : storedMoment(text);
    if (!stored) return textXml(text, reference, StyleList.TEXT);
    return `<c r="${reference}" s="${styles.verbatim(stored.format)}"><v>${stored.value}</v></c>`;
  }

  function rowXml(row: Cell[], rowTypes: ColumnType[]): string {
    line++;
    const isBlank = !row.some((text) => text?.trim());
    const cells = row.map((text, column) => {
      const reference = `${letters[column]}${line}`;
      if (!text) return isBlank && column === 0 ? `<c r="${reference}" s="${StyleList.BLANK_ROW}"/>` : '';
      return isBlank
        ? textXml(text, reference, StyleList.BLANK_ROW)
        : cellXml(text, reference, rowTypes[column] ?? TEXT);
    });
    return `<row r="${line}">${cells.join('')}</row>`;
  }

  const lastCell = `${letters.at(-1)}${Math.max(1, rowCount + Number(header))}`;
  const widths = types.map(
    (type, at) => `<col min="${at + 1}" max="${at + 1}" width="${columnWidth(type)}" customWidth="1"/>`,
  );
  yield `${XML}<worksheet xmlns="${MAIN}"><dimension ref="A1:${lastCell}"/><cols>${widths.join('')}</cols><sheetData>`;
  if (header) yield rowXml(names, []);
  for await (const rows of table.batches()) yield rows.map((row) => rowXml(row, types)).join('');
  yield '</sheetData></worksheet>';
}
