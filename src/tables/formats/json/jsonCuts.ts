import { within } from '../../storage/byteSource';
import { inputChanged } from '../../storage/fileErrors';
import type { FileStretch } from '../../storage/stretch';
import type { TextSource } from '../../storage/text';
import { CHUNK_BYTES, type ReadOptions } from '../../table';
import type { Cut } from '../../split';
import type { Boundary } from './fileSurvey';
import type { JsonSplit } from './jsonSplit';

/** About how many NULL cells cost as much as one byte of JSON. */
const NULLS_PER_BYTE = 16;

export interface JsonPart {
  text: TextSource;
  boundaries: Boundary[];
}

type Span = [from: Boundary, to: Boundary];

/** Cuts each file where its survey found that records begin, so arrays are shared out as well as lines. */
export async function* jsonCuts(
  parts: JsonPart[],
  fields: JsonSplit['fields'],
  options: ReadOptions,
): AsyncGenerator<Cut> {
  let bytesBefore = 0;
  for (const { text, boundaries } of parts) {
    const { size, part } = text.bytes;
    const last = boundaries.at(-1)!;
    const spans = spansOf(boundaries, fields.width, options.splitBytes);
    const whole = text.stretch;
    const pieces = whole ? inPlace(whole, spans) : borrowed(text, spans, options);
    let index = 0;
    for await (const piece of pieces) {
      const [from, to] = spans[index++]!;
      const bytesRead = bytesBefore + Math.round((size * to.offset) / last.offset);
      const split: JsonSplit = { format: 'json', ...piece, fields, columns: options.columns, part, bytesRead };
      const settle = async (records: unknown): Promise<number> => {
        if (records !== to.records - from.records) throw inputChanged(text.bytes.name);
        if (whole && to === last) await text.bytes.onDisk!.checkUnchanged();
        return from.line - 1;
      };
      yield { split, settle };
    }
    bytesBefore += size;
  }
}

/** A field that a record lacks still takes a byte, so a wide table is cut more often than its size suggests. */
function spansOf(boundaries: Boundary[], width: number, splitBytes: number): Span[] {
  const spans: Span[] = [];
  const last = boundaries.at(-1)!;
  let from = boundaries[0]!;
  for (const to of boundaries) {
    const weight = Math.max(to.offset - from.offset, ((to.records - from.records) * width) / NULLS_PER_BYTE);
    if (to.records === from.records || (weight < splitBytes && to !== last)) continue;
    spans.push([from, to]);
    from = to;
  }
  return spans;
}

const inPlace = (whole: FileStretch, spans: Span[]) =>
  spans.map(([from, to]) => ({
    stretch: { ...whole, start: whole.start + from.offset, end: whole.start + to.offset },
  }));

/** For text that only this thread can reach, or that must first be unpacked or decoded. */
async function* borrowed(text: TextSource, spans: Span[], { borrow }: ReadOptions) {
  let [index, filled] = [0, 0];
  let home: Uint8Array | undefined;
  for await (const chunk of within(text.chunks(CHUNK_BYTES, { reuse: true }), spans[0]?.[0].offset)) {
    for (let at = 0; at < chunk.length && index < spans.length;) {
      const [from, to] = spans[index]!;
      const size = to.offset - from.offset;
      const copied = chunk.copy((home ??= borrow(size)), filled, at, Math.min(chunk.length, at + size - filled));
      at += copied;
      if ((filled += copied) < size) continue;
      yield { stretch: home.subarray(0, size), home };
      [index, filled, home] = [index + 1, 0, undefined];
    }
  }
  if (index < spans.length) throw inputChanged(text.bytes.name);
}
