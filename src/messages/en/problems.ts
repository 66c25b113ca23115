import type { Both } from '../../join/description';
import type { JoinType } from '../../join/joinTypes';
import { digits, listSome, type AtLine, type InFile } from '../format';
import { counted, delimiterName, quoted } from './words';

const SYSTEM_ERRORS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied, or another program has it open',
  EBUSY: 'another program has it open',
  EISDIR: 'it is a folder',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

type Blame = Both<number> & { key: string };
const multiplies = ({ key, left, right }: Blame): string =>
  `${quoted(key)} alone makes ${digits(left)} × ${digits(right)} = ${counted(left * right, 'row')}`;

/** Errors and findings. */
export const problems = {
  cancelled: 'Cancelled.',
  unexpected: ({ detail }: { detail: string }) => `Something went wrong: ${detail}`,
  engineStopped: 'The engine stopped unexpectedly. It may have run out of memory.',

  cannotRead: ({ file, code }: InFile & { code: string }) => `Cannot read ${file}: ${SYSTEM_ERRORS[code] ?? code}.`,
  cannotWrite: ({ file, code }: InFile & { code: string }) => `Cannot write ${file}: ${SYSTEM_ERRORS[code] ?? code}.`,
  notAFile: ({ file }: InFile) => `${file} is not a regular file.`,
  emptyFile: ({ file }: InFile) => `${file} is empty.`,
  inputChanged: ({ file }: InFile) => `${file} changed while it was being read.`,
  inputTooLarge: ({ file, mebibytes }: InFile & { mebibytes: number }) =>
    `${file} is larger than the limit of ${digits(mebibytes)} MiB for an input.`,
  unreadableFormat: ({ file }: InFile) => `${file} is not delimited text. Save it as CSV or TSV first.`,
  unknownEncoding: ({ encoding }: { encoding: string }) =>
    `${quoted(encoding)} is not a known encoding. Try one such as gbk, big5, shift_jis or windows-1252.`,
  badEncoding: ({ file, line, encoding }: AtLine & { encoding: string }) =>
    `${file}:${line}: these bytes are not ${encoding.toUpperCase()} text.`,
  unclosedQuote: ({ file, line }: AtLine) => `${file}:${line}: a quote opens here and never closes.`,
  textAfterQuote: ({ file, line }: AtLine) =>
    `${file}:${line}: the quoted cell that starts here has text after its closing quote.`,
  tooManyColumns: ({ file, line, limit }: AtLine & { limit: number }) =>
    `${file}:${line}: this row passes the limit of ${digits(limit)} columns.`,
  recordTooLong: ({ file, line, mebibytes }: AtLine & { mebibytes: number }) =>
    `${file}:${line}: this record passes the limit of ${mebibytes} MiB. Look for a quote that never closes.`,
  longRow: ({ file, line, count, width }: AtLine & { count: number; width: number }) =>
    `${file}:${line}: this row has ${counted(count, 'cell')}, but the table has ${counted(width, 'column')}. A cell with a separator in it needs quotes.`,

  unknownColumn: ({ file, column, columns }: InFile & { column: string; columns: string[] }) =>
    `${file} has no column ${quoted(column)}. Its columns are: ${listSome(columns)}.`,
  noColumns: ({ type }: { type: JoinType }) =>
    `None of the chosen columns is left: the ${type} join has the left columns only.`,
  resultTooLarge: ({ rows, limit, blame }: { rows: number; limit: number; blame?: Blame }) =>
    `The result would have ${counted(rows, 'row')}, past the limit of ${digits(limit)}.${blame ? ` The key ${multiplies(blame)}.` : ''}`,
  unwritableFormat: ({ file }: InFile) => `Cannot write the format of ${file}. Name it .csv or .tsv.`,
  outputExists: ({ file }: InFile) => `${file} already exists.`,
  outputIsInput: ({ file }: InFile) =>
    `${file} is an input of this join, so it is never replaced. Choose another name.`,
  notAPartsFolder: ({ file }: InFile) =>
    `${file} exists and is not a folder of only part files, so it is never replaced.`,

  savedJoinNotJson: ({ file, detail }: InFile & { detail: string }) => `${file} is not valid JSON: ${detail}`,
  savedJoinTooNew: ({ file, version }: InFile & { version: number }) =>
    `${file} is a version ${version} join. Update Cogroup to open it.`,
  savedJoinBadField: ({ file, field }: InFile & { field: string }) =>
    `${file}: ${quoted(field)} is missing or has a value that is not allowed.`,
  savedJoinUnknownField: ({ file, field }: InFile & { field: string }) =>
    `${file}: a join has no field ${quoted(field)}.`,

  shortRows: ({ file, line, count, width }: AtLine & { count: number; width: number }) =>
    `${file}:${line}: this row has fewer than ${width} cells${count > 1 ? `, as ${count === 2 ? 'does' : 'do'} ${digits(count - 1)} more` : ''}. The missing cells are NULL.`,
  titlesSkipped: ({ file, titles }: InFile & { titles: string[] }) =>
    `${file}: skipped above the header: ${titles.map(quoted).join(', ')}.`,
  assumedData: ({ file, line }: AtLine) => `${file}:${line}: this row was read as data, but it could be a header.`,
  assumedHeader: ({ file, line }: AtLine) => `${file}:${line}: this row was read as the header, but it could be data.`,
  delimiterTie: ({ file, chosen, rival }: InFile & { chosen: string; rival: string }) =>
    `${file} was split at each ${delimiterName(chosen)}, but a ${delimiterName(rival)} fits just as well.`,
  manyToMany: ({ keys, ...blame }: Blame & { keys: number }) =>
    `This join is many-to-many: ${counted(keys, 'key repeats', 'keys repeat')} on both sides. ${multiplies(blame)}.`,
};
