import { headerNames, positionalName } from '../../join/columns';
import type { ColumnRef, Input } from '../../join/description';
import { JoinError, type Finding } from '../../join/problem';
import { message } from '../../messages';
import { detectHeader, type HeaderVerdict } from '../header';
import type { Table } from '../table';
import type { TextSource } from '../text';
import { detectDialect, type DetectedDialect } from './detectDialect';
import { headRows, readHead, usualWidth, type HeadRow } from './head';
import { explainFault, readRecords } from './readRecords';

const SAMPLE_ROWS = 20_000;

/** A delimited file whose dialect is known. Whether it has a header depends on the other input too. */
export interface DelimitedFile extends DetectedDialect {
  text: TextSource;
  input: Input;
  keyRefs: ColumnRef[];
  rows: HeadRow[];
}

export async function sniffDelimited(text: TextSource, input: Input, keyRefs: ColumnRef[]): Promise<DelimitedFile> {
  const head = await readHead(text);
  try {
    const detected = detectDialect(head, input, keyRefs);
    const rows = headRows(head, detected.dialect, detected.skip, SAMPLE_ROWS);
    if (rows.length === 0) throw new JoinError(message('emptyFile', { file: text.bytes.name }));
    return { ...detected, text, input, keyRefs, rows };
  } catch (error) {
    throw explainFault(error, text);
  }
}

export function delimitedTable(file: DelimitedFile, otherRows: string[][]): Table {
  const { text, input, keyRefs, rows, dialect } = file;
  const verdict = detectHeader(
    rows.map(({ cells }) => cells),
    { stated: input.header, keyRefs, otherRows },
  );
  const header = verdict.row === undefined ? undefined : rows[verdict.row];
  const body = rows.slice((verdict.row ?? -1) + 1).filter(({ malformed }) => !malformed);
  const columns = columnNames(header, body);
  const layout = { dialect, skip: header ? header.line - 1 : file.skip, hasHeader: !!header, width: columns.length };
  return {
    info: {
      name: text.bytes.name,
      columns,
      hasHeader: layout.hasHeader,
      form: { delimiter: dialect.delimiter, quote: dialect.quote, encoding: text.encoding },
      bytes: text.bytes.size,
    },
    sample: body.map(({ cells }) => cells),
    wantsBom: text.marked || (input.encoding ?? text.encoding).replace('-', '').toLowerCase() !== 'utf8',
    async read(splitBytes, onSplit) {
      const report = await readRecords(text, layout, splitBytes, onSplit);
      return { ...report, findings: [...detectionFindings(file, verdict), ...report.findings] };
    },
  };
}

function columnNames(header: HeadRow | undefined, body: HeadRow[]): string[] {
  if (!header) {
    const width = Math.max(1, body[0]?.cells.length ?? 0, usualWidth(body).width);
    return Array.from({ length: width }, (_, index) => positionalName(index));
  }
  const isUnused = (column: number): boolean => [header, ...body].every(({ cells }) => !cells[column]?.trim());
  let width = header.cells.length;
  while (width > 1 && isUnused(width - 1)) width--;
  return headerNames(header.cells.slice(0, width));
}

function detectionFindings({ text, rows, dialect, rival }: DelimitedFile, { row, doubtful }: HeaderVerdict): Finding[] {
  const { side } = text;
  const file = text.bytes.name;
  const findings: Finding[] = [];
  if (rival !== undefined) {
    const what = message('delimiterTie', { file, chosen: dialect.delimiter, rival });
    findings.push({ kind: 'delimiter', message: what, remedy: { side, option: 'delimiter' } });
  }
  if (row) {
    const titles = rows.slice(0, row).map(({ cells }) => cells.filter((cell) => cell.trim()).join(dialect.delimiter));
    findings.push({ kind: 'titles', message: message('titlesSkipped', { file, titles }), place: { side, line: 1 } });
  }
  if (doubtful) {
    const { line } = rows[row ?? 0]!;
    findings.push({
      kind: 'header',
      message: message(row === undefined ? 'assumedData' : 'assumedHeader', { file, line }),
      place: { side, line },
      remedy: { side, option: 'header', value: row === undefined },
    });
  }
  return findings;
}
