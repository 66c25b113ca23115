// A list of texts, each a varint and then so many bytes. See assembly/texts.ts.

export function packTexts(texts: string[], encoding?: BufferEncoding): Buffer {
  return Buffer.concat(
    texts.flatMap((text) => {
      const bytes = Buffer.from(text, encoding);
      const varint: number[] = [];
      let rest = bytes.length;
      for (; rest > 0x7f; rest >>>= 7) varint.push(rest | 0x80);
      return [Uint8Array.of(...varint, rest), bytes];
    }),
  );
}

/** Where the bytes of the text at an offset lie. The next text is at their end. */
export function textAt(list: Uint8Array, at: number): { start: number; end: number } {
  let length = 0;
  for (let shift = 0, byte = 0x80; byte > 0x7f; shift += 7) length |= ((byte = list[at++]!) & 0x7f) << shift;
  return { start: at, end: at + length };
}

export function unpackTexts(list: Buffer, encoding: BufferEncoding): string[] {
  const texts: string[] = [];
  for (let at = 0; at < list.length;) {
    const { start, end } = textAt(list, at);
    texts.push(list.toString(encoding, start, (at = end)));
  }
  return texts;
}
