export type FileFormat = 'delimited' | 'json' | 'xlsx' | 'parquet';
/** `imported` is a folder that `cogroup import` wrote. */
export type TableFormat = FileFormat | 'imported' | 'mysql';

const DELIMITED_EXTENSIONS = ['csv', 'tsv', 'tab', 'psv', 'txt', 'dat'];
const JSON_EXTENSIONS = ['json', 'jsonl', 'ndjson'];

/** What a file picker should offer. A file with any other extension is still read, by its content. */
export const INPUT_EXTENSIONS = [...DELIMITED_EXTENSIONS, ...JSON_EXTENSIONS, 'xlsx', 'xlsm', 'parquet', 'gz'];

/** Each is also the extension that chooses it. */
export const OUTPUT_FORMATS = ['csv', 'tsv', 'json', 'jsonl', 'xlsx', 'parquet'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** Extensions that promise a format which is neither read nor written. */
const FOREIGN_EXTENSIONS = ['xls', 'xlsb', 'ods', 'zip', '7z', 'bz2', 'xz', 'zst', 'snappy', 'deflate', 'orc', 'avro'];

const extensionOf = (file: string): string => /\.(\w+)$/.exec(file)?.[1]?.toLowerCase() ?? '';

/** The format that a file's name claims, looking through `.gz`. */
export function claimedFormat(file: string): FileFormat | 'foreign' | undefined {
  const extension = extensionOf(file.replace(/\.gz$/i, ''));
  if (JSON_EXTENSIONS.includes(extension)) return 'json';
  if (extension === 'xlsx' || extension === 'xlsm') return 'xlsx';
  if (extension === 'parquet') return 'parquet';
  return FOREIGN_EXTENSIONS.includes(extension) ? 'foreign' : undefined;
}

/** CSV unless the name says otherwise; nothing if it names a format that is not written. */
export function outputFormatOf(file: string): OutputFormat | undefined {
  const extension = extensionOf(file);
  if ([...FOREIGN_EXTENSIONS, 'gz', 'xlsm'].includes(extension)) return undefined;
  if (extension === 'tab') return 'tsv';
  if (extension === 'ndjson') return 'jsonl';
  return OUTPUT_FORMATS.find((format) => format === extension) ?? 'csv';
}

/** Whether a text editor can show the file. */
export const isPlainText = (file: string): boolean =>
  extensionOf(file) !== 'gz' && (claimedFormat(file) ?? 'json') === 'json';
