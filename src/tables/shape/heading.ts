import { findColumn, headerNames, isPosition, positionalName } from '../../join/columns/columns';
import type { Finding, Place, Problem } from '../../join/problem';
import { message } from '../../messages';
import type { ByteSource } from '../storage/byteSource';
import { detectHeader, TITLE_ROWS, type HeaderVerdict } from './header';
import { unitsFindings } from './notRecords';
import type { Source } from '../table';

/** One of the first rows of a text file or a sheet. */
export interface HeadRow {
  line: number;
  cells: string[];
  /** Its file, where the input has several. */
  part?: string;
  /** Why the line did not parse. It then stands whole as the only cell, since a title may be like that. */
  fault?: Error;
}

/** The first rows, sorted into titles, header and records. */
export interface Heading {
  titles: HeadRow[];
  header?: HeadRow;
  hasHeader: boolean;
  columns: string[];
  sample: string[][];
  sampleParts: (string | undefined)[];
  findings: Finding[];
}

/** `evidence` is the other input's rows, unless the header is known. `leastWidth` is for a source that knows its widest row. */
export function readHeading(
  { side, input, keyRefs }: Source,
  { name: file, part }: ByteSource,
  rows: HeadRow[],
  evidence: (() => string[][]) | HeaderVerdict,
  leastWidth = 1,
): Heading {
  const { row, doubtful } =
    typeof evidence !== 'function'
      ? evidence
      : detectHeader(
          rows.map(({ cells }) => cells),
          { stated: input.header, keyRefs, otherRows: evidence },
        );
  const titles = rows.slice(0, row ?? 0);
  const header = row === undefined ? undefined : rows[row];
  const body = rows.slice((row ?? -1) + 1).filter(({ fault }) => !fault);

  const findings: Finding[] = [];
  const about = (shown: HeadRow[]) => {
    const places = shown.map(({ line }): Place => ({ side, line, part }));
    const examples = places.map((place) => ({ place }));
    return { severity: 'warning', side, count: shown.length, place: places[0], examples } as const;
  };
  if (titles.length > 0) {
    const texts = titles.map(({ cells }) => cells.filter((cell) => cell.trim()).join(' '));
    findings.push({ kind: 'titles', message: message('titlesSkipped', { file, titles: texts }), ...about(titles) });
  }
  if (doubtful) {
    const first = header ?? rows[0]!;
    findings.push({
      kind: 'header',
      message: message(header ? 'assumedHeader' : 'assumedData', { file, line: first.line }),
      remedy: { side, option: 'header', value: !header },
      ...about([first]),
    });
  }
  const columns = columnNames(header, body, leastWidth);
  const sample = body.map(({ cells }) => cells);
  if (header && body[0]) findings.push(...unitsFindings(file, { side, line: body[0].line, part }, sample));
  return { titles, header, hasHeader: !!header, columns, sample, sampleParts: body.map((each) => each.part), findings };
}

/** Explains a key that names no column, if its name stands in a lower row or `otherCause` may be to blame. */
export function keyProblem(
  { side, name: file, keyRefs, input }: Source,
  rows: HeadRow[],
  { columns }: Heading,
  otherCause?: 'delimiter' | 'sheet',
): Problem | undefined {
  const column = keyRefs.find((ref) => findColumn(columns, ref) === undefined);
  if (column === undefined) return undefined;
  const names = ({ cells }: HeadRow): boolean => !isPosition(column) && findColumn(cells, column) !== undefined;
  const line = input.header === false ? undefined : rows.slice(0, TITLE_ROWS).find(names)?.line;
  if (line !== undefined) {
    const what = message('headerFurtherDown', { file, line, column, columns });
    return { message: what, usage: true, remedy: { side, option: 'skip', value: line - 1 } };
  }
  const what = message('unknownColumn', { file, column, columns });
  return otherCause && { message: what, usage: true, remedy: { side, option: otherCause } };
}

function columnNames(header: HeadRow | undefined, body: HeadRow[], leastWidth: number): string[] {
  if (!header) {
    const width = Math.max(leastWidth, body[0]?.cells.length ?? 0, usualWidth(body).width);
    return Array.from({ length: width }, (_, index) => positionalName(index));
  }
  const filledWidth = ({ cells }: HeadRow): number =>
    cells.slice(0, header.cells.length).findLastIndex((cell) => cell.trim() !== '') + 1;
  const width = Math.max(leastWidth, ...[header, ...body].map(filledWidth));
  return headerNames(Array.from({ length: width }, (_, column) => header.cells[column] ?? ''));
}

/** The commonest number of cells, and the share of rows that have it. The wider wins a tie. */
export function usualWidth(rows: HeadRow[]): { width: number; share: number } {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
  return { width, share: count / Math.max(1, rows.length) };
}
