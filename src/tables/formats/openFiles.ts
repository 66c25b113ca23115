import { headerNames, isPosition } from '../../join/columns/columns';
import type { Input } from '../../join/description';
import { claimedFormat, withoutPacking, type FileFormat } from '../../join/inputs/formats';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import { keyNames, settledDraft } from '../shape/namedTable';
import { withPartitions } from '../shape/partitions';
import { describeTable } from '../shape/sample';
import { firstBytes, type ByteSource } from '../storage/byteSource';
import { listFiles } from '../storage/listing';
import { FORMATS } from '.';
import { foreignFormat, readableFormat, SIGNATURE_BYTES } from './signatures';
import type { Draft, Source } from '../table';

/** Opens an input's files with the reader for their format. */
export async function openFiles(source: Source, schemaFile?: ByteSource): Promise<Draft> {
  const schema = schemaFile && (await (await import('./imported/schema')).readSchema(schemaFile));
  if (schema) return (await import('./imported/importedTable')).openImported(source, schema);
  if (source.files.length === 0) return openEmpty(source);
  const format = await commonFormat(source);
  const { name: file, input, files } = source;
  if (input.table !== undefined && format !== 'json' && !files.some(({ chosen }) => chosen))
    throw new JoinError(message(format === 'xlsx' ? 'tablesAreSheets' : 'holdsOneTable', { file }), { usage: true });
  return withPartitions(source, (own) => FORMATS[format].open(own));
}

/** Some results with no rows have no bytes either: JSON Lines, and part files. Any other empty file is likely a mistake. */
async function openEmpty(source: Source): Promise<Draft> {
  const { name, input, keyRefs } = source;
  if (claimedFormat(name) === 'json') return FORMATS.json.open(source);
  if (!(await listFiles(input.path))?.some(({ part }) => /(^|\/)part-[^/]*$/.test(part)))
    throw new JoinError(message('emptyFile', { file: name }));
  const heading = { columns: headerNames(keyNames(keyRefs)), hasHeader: !keyRefs.every(isPosition), sample: [] };
  return settledDraft({
    info: describeTable(source, 'delimited', {}, heading),
    sample: [],
    wantsBom: false,
    read: () => ({ async *cuts() {}, report: () => ({ blankRows: 0, findings: [] }) }),
  });
}

async function commonFormat({ name, files, input }: Source): Promise<FileFormat> {
  const formats = new Set<FileFormat>();
  for (const file of files) formats.add(await formatOf(file, input));
  const [format, other] = formats;
  if (other) throw new JoinError(message('mixedFolder', { file: name }));
  return format!;
}

export async function formatOf(file: ByteSource, { delimiter }: Input): Promise<FileFormat> {
  const start = (await firstBytes(file, SIGNATURE_BYTES)).toString('latin1');
  const claimed = claimedFormat(file.name);
  const seen = readableFormat(start);
  const format = seen ? undefined : foreignFormat(start);
  if (format === 'SQLite') throw new JoinError(message('sqliteNotAlone', { file: file.name }));
  if (claimed === 'foreign' || format) throw new JoinError(message('unreadableFormat', { file: file.name, format }));
  // The first cell of a delimited file may happen to hold JSON.
  if (!claimed && seen === 'json' && (delimiter !== undefined || /\.[ct]sv$/i.test(withoutPacking(file.name))))
    return 'delimited';
  return claimed ?? seen ?? 'delimited';
}
