import { JoinError, type Finding } from '../../../join/problem';
import { message } from '../../../messages';
import { namedHeader, TITLE_ROWS } from '../../shape/header';
import { readHeading, type Heading, type HeadRow } from '../../shape/heading';
import { SAMPLE, sampleRows } from '../../shape/sample';
import { stacked } from '../../shape/stacked';
import { SMALL_BYTES, type ByteSource } from '../../storage/byteSource';
import { TextSource } from '../../storage/text';
import type { Draft, Source, Table } from '../../table';
import { delimitedTable } from './delimitedTable';
import { readHead } from './head';
import { groupParts, sameCells, sniffPart, type Part } from './parts';
import { vouchedFor, type RareSplit } from './rareSeparators';
import { isHeaderShort } from './rowNames';

const GLANCE_BYTES = 16 * 1024;

export async function openDelimited(source: Source): Promise<Draft> {
  const named = await openNamed(source);
  if (named) return named;
  const { parts, rows } = await sniffParts(source);
  const draftOf = (findings: Finding[]): Draft => ({
    rows: rows.map(({ cells }) => cells),
    finish(otherRows) {
      const heading = readHeading(source, parts[0]!.text.bytes, rows, otherRows);
      return tableOf(source, parts, { ...heading, findings: [...findings, ...heading.findings] });
    },
  });
  const { doubtfulSplit } = parts[0]!;
  return doubtfulSplit ? withDoubtfulSplit(source, draftOf, doubtfulSplit) : draftOf([]);
}

async function sniffFile(source: Source, file: ByteSource, maxRows: number, first?: Part): Promise<Part> {
  const { side, input } = source;
  const text = await TextSource.open(file, side, input.encoding);
  const head = await readHead(text, input.skip, maxRows > TITLE_ROWS ? undefined : GLANCE_BYTES);
  return sniffPart(source, text, head, maxRows, first);
}

/** The rows are the first of the whole table, so the later parts are only glanced at. */
async function sniffParts(source: Source): Promise<{ parts: Part[]; rows: HeadRow[] }> {
  const parts: Part[] = [];
  let rows: HeadRow[] = [];
  for (const file of source.files) {
    const first = parts[0];
    const wanted = first ? Math.max(TITLE_ROWS, sampleRows(first.rows[0]!.cells.length) - rows.length) : SAMPLE.rows;
    const part = await sniffFile(source, file, wanted, first);
    if (part.rows.length === 0) continue;
    parts.push(part);
    // A header that each part repeats would pass for a value of its columns.
    const isRepeat = (row: HeadRow, index: number): boolean => index < TITLE_ROWS && sameCells(row, first?.rows[index]);
    if (rows.length < SAMPLE.rows) rows = rows.concat(part.rows.filter((row, index) => !isRepeat(row, index)));
  }
  if (parts.length === 0) throw nothingToRead(source);
  return { parts, rows };
}

/** Parts with headers of their own are lined up by name. */
function tableOf(source: Source, parts: Part[], heading: Heading): Table {
  const groups = groupParts(source, parts, heading);
  if (groups.length === 1) return delimitedTable(source, groups[0]!.parts, heading);
  const tables = groups.map(({ parts: alike, headerRow }) => {
    const rows = alike.flatMap(({ rows, top }, n) => (n === 0 ? rows : rows.filter(({ line }) => line >= top.line)));
    const own = { ...source, name: alike[0]!.text.bytes.name, files: alike.map(({ text }) => text.bytes) };
    return delimitedTable(own, alike, readHeading(own, own.files[0]!, rows, { row: headerRow, doubtful: false }));
  });
  return stacked(source, tables);
}

/**
 * A header that names the key and its own last column settles how a file is read.
 * The sample, which takes long to parse, can then wait until something asks for it.
 */
async function openNamed(source: Source): Promise<Draft | undefined> {
  const { files, side, input, keyRefs } = source;
  if (input.header === false || keyRefs.length === 0) return undefined;
  const text = await TextSource.open(files[0]!, side, input.encoding);
  const head = await readHead(text, input.skip);
  const first = sniffPart(source, text, head, 2 * TITLE_ROWS);
  const top = first.rows.map(({ cells }) => cells);
  if (!top[namedHeader(top, keyRefs) ?? -1]?.at(-1)?.trim()) return undefined;

  const headingOf = (rows: HeadRow[]): Heading => readHeading(source, text.bytes, rows, () => []);
  const heading = headingOf(first.rows);
  // The first of several files stands for them all only if it is no scrap.
  const isScrap = files.length > 1 && files[0]!.size <= SMALL_BYTES;
  if (isScrap || isHeaderShort(heading) || first.dialect.escapes) return undefined;
  const parts = [first];
  for (const file of files.slice(1)) parts.push(await sniffFile(source, file, TITLE_ROWS, first));
  const filled = parts.filter(({ rows }) => rows.length > 0);
  if (groupParts(source, filled, heading).length > 1) return undefined;
  const allRows = once(() => sniffPart(source, text, head, SAMPLE.rows).rows);
  const sampled = once(() => headingOf(allRows()));
  return {
    get rows() {
      return allRows().map(({ cells }) => cells);
    },
    finish: () =>
      Object.defineProperties(tableOf(source, filled, heading), {
        sample: { get: () => sampled().sample },
        sampleParts: { get: () => sampled().sampleParts },
      }),
  };
}

/** A file that reads as one column, and also splits evenly. */
async function withDoubtfulSplit(
  source: Source,
  oneColumn: (findings: Finding[]) => Draft,
  { dialect: { delimiter }, verdict }: RareSplit,
): Promise<Draft> {
  const { side, name: file, input } = source;
  const split = await openDelimited({ ...source, input: { ...input, delimiter } });
  const lines = oneColumn([]);
  return {
    rows: verdict === 'likely' ? split.rows : lines.rows,
    finish(otherRows) {
      const vouched = vouchedFor(lines.rows, split.rows, otherRows(), delimiter);
      if (vouched === 'lines') return lines.finish(otherRows);
      if (vouched === 'columns' || verdict === 'likely') return split.finish(otherRows);
      const remedy = { side, option: 'delimiter', value: delimiter } as const;
      const what = message('maySplit', { file, delimiter });
      const doubt = { kind: 'delimiter', severity: 'warning', side, message: what, count: 0, remedy } as const;
      return oneColumn([{ ...doubt, examples: [] }]).finish(otherRows);
    },
  };
}

function nothingToRead({ name: file, side, input: { skip } }: Source): JoinError {
  if (!skip) return new JoinError(message('emptyFile', { file }));
  return new JoinError(message('allLinesSkipped', { file, count: skip }), {
    remedy: { side, option: 'skip', value: 0 },
  });
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
