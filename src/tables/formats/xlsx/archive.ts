import { SaxesParser } from 'saxes';
import type { Entry, ZipFile } from 'yauzl';
import { LIMITS } from '../../../join/limits';
import { tooLarge, type ByteSource } from '../../storage/byteSource';
import { entryChunks, openZip } from '../../storage/zip';

export type Attributes = Record<string, string | undefined>;

/** Element names come without their prefix, which differs from one writer to the next. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Deflate packs no tighter than this. */
const BEST_RATIO = 1032;

/** The XML files inside a workbook. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  /** The stated sizes can be trusted to refuse a bomb, because yauzl stops an entry that outgrows its own. */
  static async open(file: ByteSource): Promise<Archive> {
    const zip = await openZip(file);
    const entries = new Map<string, Entry>();
    let size = 0;
    for await (const entry of zip.eachEntry()) {
      const name = entry.fileName.toLowerCase();
      if (entries.has(name)) throw new Error(`${entry.fileName} × 2`);
      if (entry.uncompressedSize > BEST_RATIO * entry.compressedSize) throw new Error(`${entry.fileName}: size`);
      if ((size += entry.uncompressedSize) > LIMITS.heldBytes) throw tooLarge(file.name);
      entries.set(name, entry);
    }
    return new Archive(zip, entries);
  }

  has(name: string): boolean {
    return this.entries.has(name.toLowerCase());
  }

  /** Pauses after each chunk, with the share of the file that has been visited. Damage may show only at its end. */
  async *stream(name: string, visitor: XmlVisitor): AsyncGenerator<number> {
    const entry = this.entries.get(name.toLowerCase());
    if (!entry) throw new Error(`${name}: ENOENT`);
    const parser = new SaxesParser();
    parser.on('opentag', (tag) => visitor.open?.(localName(tag.name), tag.attributes));
    parser.on('text', (text) => visitor.text?.(text));
    parser.on('cdata', (text) => visitor.text?.(text));
    parser.on('closetag', (tag) => visitor.close?.(localName(tag.name)));

    const decoder = new TextDecoder('utf-8', { fatal: true });
    let read = 0;
    for await (const chunk of entryChunks(this.zip, entry)) {
      parser.write(decoder.decode(chunk, { stream: true }));
      yield (read += chunk.length) / entry.uncompressedSize;
    }
    parser.close();
  }

  async visit(name: string, visitor: XmlVisitor): Promise<void> {
    const chunks = this.stream(name, visitor);
    while (!(await chunks.next()).done);
  }
}
