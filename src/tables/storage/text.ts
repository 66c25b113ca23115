import type { Side } from '../../join/sides';
import { encodingName } from '../../join/inputs/encodings';
import { MIB } from '../../join/limits';
import { JoinError, type Place } from '../../join/problem';
import { message } from '../../messages';
import { checkIntact, firstBytes, type ByteSource, type ChunkOptions } from './byteSource';
import { decoderFor } from './decoder';
import { readStretch, type FileStretch } from './stretch';

const MARKS = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe], 'utf-16be': [0xfe, 0xff] };

/** A source of text, served as UTF-8 with no byte-order mark. */
export class TextSource {
  private constructor(
    readonly bytes: ByteSource,
    readonly side: Side,
    readonly encoding: string,
    readonly marked: boolean,
  ) {}

  static async open(bytes: ByteSource, side: Side, statedEncoding = 'utf-8'): Promise<TextSource> {
    const start = await firstBytes(bytes, 3);
    const marked = Object.entries(MARKS).find(([, mark]) => mark.every((byte, at) => start[at] === byte));
    if (marked) return new TextSource(bytes, side, marked[0], true);
    return new TextSource(bytes, side, canonicalName(bytes.encoding ?? statedEncoding), false);
  }

  /** Where the text lies on this machine as UTF-8, past any mark, if it does. */
  get stretch(): FileStretch | undefined {
    const { name, size, onDisk } = this.bytes;
    if (!onDisk || this.encoding !== 'utf-8') return undefined;
    return { name, path: onDisk.path, start: this.marked ? MARKS['utf-8'].length : 0, end: size };
  }

  place(line: number): Place {
    return { side: this.side, line, part: this.bytes.part };
  }

  /** Whether its file would not open in Excel as plain UTF-8. An editor's text keeps the encoding stated for it. */
  wantsBom(statedEncoding = this.encoding): boolean {
    return this.marked || encodingName(statedEncoding) !== 'utf-8';
  }

  /** At least this many bytes, or all of them. A plain file is read in one go, since the workers wait for it. */
  async start(count: number): Promise<Buffer> {
    const { stretch } = this;
    if (stretch) {
      const bytes = Buffer.allocUnsafe(Math.min(count, stretch.end - stretch.start));
      readStretch(stretch, bytes);
      return bytes;
    }
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of this.chunks(Math.min(MIB, count))) {
      chunks.push(chunk);
      if ((size += chunk.length) >= count) break;
    }
    return Buffer.concat(chunks);
  }

  /** UTF-8 input passes through unchecked: its reader validates whole records, which is far faster. */
  async *chunks(chunkBytes: number, options?: ChunkOptions): AsyncGenerator<Buffer> {
    if (this.encoding !== 'utf-8') {
      for await (const text of this.decode(chunkBytes, true, options?.onRead)) yield Buffer.from(text);
      return;
    }
    let markLeft = this.marked ? MARKS['utf-8'].length : 0;
    for await (const chunk of this.bytes.chunks(chunkBytes, options)) {
      yield chunk.subarray(markLeft);
      markLeft = Math.max(0, markLeft - chunk.length);
    }
  }

  /** The error for bytes that are not text in this encoding. It reads the source again to find their line. */
  async badBytes(): Promise<JoinError> {
    await checkIntact(this.bytes);
    let line = 1;
    let endedInCr = false;
    for await (const text of this.decode(MIB, false)) {
      const [good = ''] = text.split(/[\ufffd\0]/, 1);
      line += (good.match(/\r\n?|\n/g)?.length ?? 0) - (endedInCr && good.startsWith('\n') ? 1 : 0);
      endedInCr = good.endsWith('\r');
      if (good.length < text.length) break;
    }
    const { side, encoding } = this;
    return new JoinError(message('badEncoding', { file: this.bytes.name, line, encoding }), {
      place: this.place(line),
      remedy: { side, option: 'encoding' },
    });
  }

  async *decode(chunkBytes: number, fatal: boolean, onRead?: ChunkOptions['onRead']): AsyncGenerator<string> {
    const decode = await decoderFor(this.encoding, fatal);
    try {
      for await (const chunk of this.bytes.chunks(chunkBytes, { reuse: true, onRead })) yield decode(chunk);
      yield decode();
    } catch (error) {
      throw fatal && error instanceof TypeError ? await this.badBytes() : error;
    }
  }
}

function canonicalName(encoding: string): string {
  const name = encodingName(encoding);
  if (name === undefined) throw new JoinError(message('unknownEncoding', { encoding }), { usage: true });
  return name;
}
