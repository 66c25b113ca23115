import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import { fromBufferPromise, fromRandomAccessReaderPromise, RandomAccessReader, type Entry, type ZipFile } from 'yauzl';
import { claimedFormat, hasInputExtension } from '../../join/inputs/formats';
import { MIB } from '../../join/limits';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import type { Source } from '../table';
import { allBytes, checkExpansion, inChunks, unpackedSource, type ByteSource, type ChunkOptions } from './byteSource';
import { chosenTable } from './chosenTable';
import { explainDamage } from './fileErrors';
import { isPartName } from './listing';

const SLICE_BYTES = MIB / 4;
/** Office's and OpenDocument's files are zips that hold one of these. */
const DOCUMENT = /^(\[content_types\]\.xml|_rels\/\.rels|mimetype)$/i;
const ABOUT_THE_DATA = /(^|\/)(readme|licen[cs]e|notice|copying|changelog)[^/]*$/i;

/** Lets the zip library reach into a file without holding it. */
class SliceReader extends RandomAccessReader {
  constructor(private readonly slice: NonNullable<ByteSource['slice']>) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.slices(start, end), { objectMode: false });
  }

  private async *slices(start: number, end: number): AsyncGenerator<Buffer> {
    for (let at = start; at < end; at += SLICE_BYTES) yield await this.slice(at, Math.min(end, at + SLICE_BYTES));
  }
}

export async function openZip(file: ByteSource): Promise<ZipFile> {
  const { slice, size } = file;
  if (!slice) return fromBufferPromise(await allBytes(file));
  const within = (start: number, end: number) =>
    end <= size ? slice(start, end) : Promise.reject(new RangeError('unexpected EOF'));
  return fromRandomAccessReaderPromise(new SliceReader(within), size, { autoClose: false });
}

/** The library stops an entry that outgrows its stated size, but does not look at its checksum. */
export async function* entryChunks(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  let checksum = 0;
  for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error(`${entry.fileName}: CRC-32`);
}

/** The one table in a zip, or the one that is asked for. A workbook is left as it is. */
export async function unzipped(packed: ByteSource, asked?: Pick<Source, 'side' | 'input'>): Promise<ByteSource> {
  const { name: file } = packed;
  if (claimedFormat(file)) return packed;
  const entries: Entry[] = [];
  let zip: ZipFile;
  try {
    zip = await openZip(packed);
    for await (const entry of zip.eachEntry()) entries.push(entry);
  } catch (error) {
    throw explainDamage(error, file, 'zip');
  }
  if (entries.some(({ fileName }) => DOCUMENT.test(fileName))) return packed;

  const tables = tablesAmong(entries.map(({ fileName }) => fileName));
  if (tables.length === 0) throw new JoinError(message('emptyFile', { file }));
  // With one file in it, a table that is asked for may lie within that.
  const isWithin = tables.length === 1 && claimedFormat(tables[0]!) === 'json' && asked?.input.table !== tables[0];
  const table = isWithin ? tables[0]! : chosenTable(file, tables, asked?.input.table, asked?.side);
  const entry = entries.find(({ fileName }) => fileName === table)!;
  if (!entry.canDecodeFileData()) throw new JoinError(message('unreadableFormat', { file }));
  checkExpansion(file, entry.compressedSize, entry.uncompressedSize);

  async function* chunks(chunkBytes: number, { onRead }: ChunkOptions = {}): AsyncGenerator<Buffer> {
    let read = 0;
    try {
      for await (const chunk of inChunks(entryChunks(zip, entry), chunkBytes)) {
        onRead?.(Math.round((packed.size * (read += chunk.length)) / entry.uncompressedSize));
        yield chunk;
      }
    } catch (error) {
      throw explainDamage(error, file, 'zip');
    }
  }
  const source = { ...unpackedSource(packed, 'zip', chunks), name: `${file}/${table}` };
  return isWithin ? source : { ...source, chosen: { table, tables } };
}

function tablesAmong(paths: string[]): string[] {
  const files = paths.filter((name) => !name.endsWith('/') && name.split('/').every(isPartName));
  const data = files.filter((name) => hasInputExtension(name) && !ABOUT_THE_DATA.test(name));
  return data.length > 0 ? data : files;
}
