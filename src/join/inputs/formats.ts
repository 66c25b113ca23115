export type FileFormat = 'delimited' | 'json' | 'xlsx' | 'parquet';
/** `imported` is a folder that `cogroup import` wrote. */
export type TableFormat = FileFormat | 'imported' | 'mysql' | 'postgres' | 'sqlite';

/** In JSON that has arrays to choose from, the table whose one record is the object around them. */
export const WHOLE_OBJECT = '.';

const DELIMITED_EXTENSIONS = ['csv', 'tsv', 'tab', 'psv', 'txt', 'dat'];
const JSON_EXTENSIONS = ['json', 'jsonl', 'ndjson'];
const PARQUET_EXTENSIONS = ['parquet', 'pq', 'parq'];
const SQLITE_EXTENSIONS = ['sqlite', 'sqlite3', 'db', 'db3'];

/** What a file picker should offer. A file with any other extension is still read, by its content. */
export const INPUT_EXTENSIONS = [
  ...DELIMITED_EXTENSIONS,
  ...JSON_EXTENSIONS,
  ...SQLITE_EXTENSIONS,
  'xlsx',
  'xlsm',
  'parquet',
  'parq',
  'pq',
  'gz',
  'zst',
  'zip',
];

/** Each is also the extension that chooses it. */
export const OUTPUT_FORMATS = ['csv', 'tsv', 'json', 'jsonl', 'xlsx', 'parquet'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** Extensions that promise a format which is neither read nor written. */
const FOREIGN_EXTENSIONS = ['xls', 'xlsb', 'ods', '7z', 'bz2', 'xz', 'snappy', 'deflate', 'orc', 'avro'];

/** These promise a format that is not written. An input with one is judged by its content. */
const UNWRITTEN_EXTENSIONS = [
  'sqlite sqlite3 db db3 duckdb ddb mdb accdb dbf sql',
  'arrow arrows ipc feather lance h5 hdf hdf5 nc seq bson msgpack cbor',
  'sav dta sas7bdat xpt rds rda rdata mat npy npz pkl pickle',
  'xlsm xltx fods numbers doc docx odt rtf pdf htm html xml yaml yml toml geojson gpkg shp kml',
  'gz gzip tar tgz rar br bz lz4 lzma lzo zst zstd zip',
].flatMap((kind) => kind.split(' '));

const extensionOf = (file: string): string => /\.(\w+)$/.exec(file)?.[1]?.toLowerCase() ?? '';
const innerExtensionOf = (file: string): string => extensionOf(file.replace(/\.gz$/i, ''));

export const withoutPacking = (file: string): string => file.replace(/\.(gz|zstd?)$/i, '');
export const hasInputExtension = (file: string): boolean => INPUT_EXTENSIONS.includes(extensionOf(file));

export const isSqliteName = (file: string): boolean => SQLITE_EXTENSIONS.includes(extensionOf(file));
export const isGzipName = (file: string): boolean => extensionOf(file) === 'gz';

/** The format that a file's name claims, looking through `.gz` and `.zst`. */
export function claimedFormat(file: string): FileFormat | 'foreign' | undefined {
  const extension = extensionOf(withoutPacking(file));
  if (JSON_EXTENSIONS.includes(extension)) return 'json';
  if (extension === 'xlsx' || extension === 'xlsm') return 'xlsx';
  if (PARQUET_EXTENSIONS.includes(extension)) return 'parquet';
  return FOREIGN_EXTENSIONS.includes(extension) ? 'foreign' : undefined;
}

/** CSV unless the name says otherwise; nothing if it names a format that is not written. Only text goes in gzip. */
export function outputFormatOf(file: string): OutputFormat | undefined {
  const extension = innerExtensionOf(file);
  if (FOREIGN_EXTENSIONS.includes(extension) || UNWRITTEN_EXTENSIONS.includes(extension)) return undefined;
  const claimed = claimedFormat(file);
  if (claimed === 'xlsx' || claimed === 'parquet') return isGzipName(file) ? undefined : claimed;
  if (claimed === 'json') return extension === 'json' ? 'json' : 'jsonl';
  return extension === 'tsv' || extension === 'tab' ? 'tsv' : 'csv';
}

/** The separator that the name of a delimited result promises. */
export function outputDelimiterOf(file: string): string {
  if (innerExtensionOf(file) === 'psv') return '|';
  return outputFormatOf(file) === 'tsv' ? '\t' : ',';
}

/** Whether a text editor can show the file. */
export const isPlainText = (file: string): boolean =>
  !/\.(gz|zstd?|zip)$/i.test(file) && !isSqliteName(file) && (claimedFormat(file) ?? 'json') === 'json';
