import type { Cell } from '../../../join/keys/keys';
import type { Finding } from '../../../join/problem';
import type { Shape } from '../../../kernel/scanner';
import { message } from '../../../messages';
import { keyProblem, type Heading } from '../../shape/heading';
import { describeTable } from '../../shape/sample';
import type { Source, Table, TextLayout } from '../../table';
import { quotesFirstRow } from './detectDialect';
import { quotingOf, TextForm } from './doubts';
import { explainFault } from './faults';
import type { TextRow } from './head';
import type { Part } from './parts';
import { withRowNames } from './rowNames';

/** The table of some parts that are under one header. */
export function delimitedTable(source: Source, parts: Part[], asWritten: Heading): Table {
  const { input } = source;
  const first = parts[0]!;
  const { text, dialect } = first;
  const heading = withRowNames(asWritten) ?? asWritten;
  const unparsed = heading.header ?? (heading.sample.length === 0 ? first.rows[0] : undefined);
  if (unparsed?.fault) throw explainFault(unparsed.fault, text);
  const width = heading.columns.length;
  const shape = shapeOf(width, heading.sample);
  const escapes = input.quote === undefined && !dialect.escapes && dialect.delimiter !== '';
  const quoting = escapes && dialect.delimiter === '\t' && !quotesFirstRow(first.rows);
  const textForm = new TextForm(parts, { dialect, shape: { ...shape, dropsOverhang: true } }, { quoting, escapes });
  const form = {
    delimiter: dialect.delimiter,
    quote: quotingOf(dialect),
    ...(first.hasQuotedCells && { hasQuotedCells: true }),
    encoding: text.encoding,
    skip: heading.header ? heading.header.line - 1 : first.skip,
  };
  const layout: TextLayout = {
    dialect,
    shape,
    isQuotingInDoubt: quoting,
    // A byte-order mark speaks only for its own file.
    encoding: parts.find((part) => !part.text.marked)?.text.encoding ?? input.encoding ?? 'utf-8',
    skip: input.skip ?? 0,
    header: heading.header && { cells: heading.header.cells, linesAbove: form.skip, titles: heading.titles.length },
    isOneRecordPerLine: !dialect.quote,
  };
  const sample = dialect.escapes ? withNulls(heading.sample) : heading.sample;
  const findings = [...delimiterTie(first), ...heading.findings];
  if (heading !== asWritten && !(heading.header as TextRow).quotedCells) findings.push(rowNames(first, heading));
  return {
    info: describeTable(source, 'delimited', form, { ...heading, sample }),
    sample,
    sampleParts: heading.sampleParts,
    keyProblem: keyProblem(source, first.rows, heading, width === 1 ? 'delimiter' : undefined),
    wantsBom: parts.some((part) => part.text.wantsBom(input.encoding)),
    layout: heading === asWritten && parts.every(isPlain) ? layout : undefined,
    read: (options) => textForm.read(source, findings, options),
  };
}

/** The head is scanned with its marks of NULL left as text. */
export const withNulls = (rows: string[][]): Cell[][] =>
  rows.map((row) => row.map((cell) => (cell === '\\N' ? null : cell)));

/** Whether Hadoop's reader knows all that it takes to read it. */
const isPlain = ({ dialect, comments, doubtfulSplit, text }: Part): boolean =>
  Buffer.byteLength(dialect.delimiter) < 2 &&
  !dialect.escapes &&
  !comments &&
  !doubtfulSplit &&
  (text.bytes.packing ?? 'gzip') === 'gzip';

/** What the sample says of empty cells past the last column. */
function shapeOf(width: number, sample: string[][]): Shape {
  const fewestCells = sample.reduce((fewest, row) => Math.min(fewest, row.length), sample[0]?.length ?? 0);
  return {
    width,
    spareCells: Math.max(0, fewestCells - width),
    dropsOverhang: sample.every((row) => row[width - 1]?.trim()),
  };
}

function delimiterTie({ text, dialect, rival }: Part): Finding[] {
  if (rival === undefined) return [];
  const { side } = text;
  const what = message('delimiterTie', { file: text.bytes.name, chosen: dialect.delimiter, rival });
  const remedy = { side, option: 'delimiter', value: rival } as const;
  return [{ kind: 'delimiter', severity: 'warning', side, message: what, count: 0, examples: [], remedy }];
}

/** With no quotes to show that R wrote it, the header may instead lack its last name. */
function rowNames({ text }: Part, { header, columns }: Heading): Finding {
  const what = message('rowNames', { file: text.bytes.name, column: columns[0]! });
  const place = text.place(header!.line);
  return {
    kind: 'header',
    severity: 'warning',
    side: text.side,
    message: what,
    count: 1,
    place,
    examples: [{ place }],
  };
}
