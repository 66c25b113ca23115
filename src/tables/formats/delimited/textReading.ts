import { JoinError } from '../../../join/problem';
import { message } from '../../../messages';
import type { OddRows } from '../../shape/oddRows';
import type { Cut } from '../../split';
import { checkIntact } from '../../storage/byteSource';
import type { Stretch } from '../../storage/stretch';
import type { TextSource } from '../../storage/text';
import type { ReadOptions } from '../../table';
import { cutText } from './cutText';
import { explainFault, FaultInText } from './faults';
import type { Top } from './head';
import type { TextFault, TextNotes, TextRules, TextSplit } from './textSplit';

/** A file, or one part of a folder, and where its records begin. */
export interface TextPart {
  text: TextSource;
  top: Top;
}

/** The rules for a table's text, which may change once a split has shown that they are in doubt. */
export interface Judge {
  readonly rules: TextRules;
  /** Throws what must stop the reading, other than the split's own fault. */
  hear(notes: TextNotes): Promise<void> | void;
}

/** One pass over a table's text. */
export async function* textCuts(parts: TextPart[], judge: Judge, oddRows: OddRows, options: ReadOptions) {
  let bytesBefore = 0;
  for (const part of parts) {
    const reading = new PartReading(part, judge, oddRows, options);
    for await (const piece of cutText(part.text, part.top.offset, judge.rules, options)) {
      const where = { part: part.text.bytes.part, bytesRead: bytesBefore + piece.bytesRead };
      yield reading.cut({ ...piece, ...where, format: 'delimited', rules: judge.rules });
    }
    bytesBefore += part.text.bytes.size;
  }
}

/** Takes what the readers of one file's splits noted, in order, and places it in the file. */
class PartReading {
  private linesBefore: number;
  /** The start of a record that the last split ended in the middle of. */
  private unfinished?: Stretch;

  constructor(
    private readonly part: TextPart,
    private readonly judge: Judge,
    private readonly oddRows: OddRows,
    private readonly options: ReadOptions,
  ) {
    this.linesBefore = part.top.line - 1;
  }

  cut(first: TextSplit): Cut {
    let split = first;
    const settle = async (notes: TextNotes): Promise<number | TextSplit> => {
      const { unfinished, judge } = this;
      this.unfinished = undefined;
      if (unfinished) return (split = { ...split, text: joined(unfinished, split.text), rules: judge.rules });
      if (split.rules === judge.rules) await judge.hear(notes);
      return split.rules === judge.rules ? this.accept(split, notes) : (split = { ...split, rules: judge.rules });
    };
    return { split, isTentative: true, settle };
  }

  private async accept(split: TextSplit, notes: TextNotes): Promise<number> {
    const { oddRows, linesBefore } = this;
    const { text } = this.part;
    const { fault, short, unfinishedAt } = notes;
    if (fault || split.isLast) await text.bytes.onDisk?.checkUnchanged();
    if (fault) throw await this.explain(fault, split);
    const file = text.bytes.name;
    const placeOf = (line: number) => text.place(linesBefore + line);
    oddRows.blank += notes.blank;
    oddRows.short.add(file, short.firstLines.map(placeOf), short.count);
    for (const { line, label } of notes.totals) oddRows.addTotals(file, placeOf(line), label);
    for (const reject of notes.rejects) {
      oddRows.long.add(file, [placeOf(reject.line)], 1);
      this.options.onReject?.({ file, line: linesBefore + reject.line, text: reject.text });
    }
    if (unfinishedAt !== undefined) this.unfinished = tailOf(split.text, unfinishedAt);
    this.linesBefore += notes.lines;
    return linesBefore;
  }

  private async explain(fault: TextFault, { rules }: TextSplit): Promise<unknown> {
    const { text } = this.part;
    if (fault.kind === 'badBytes') return text.badBytes();
    // A checksum comes last, so damage first shows as a bad row. A limit is refused without reading on.
    if (fault.kind !== 'recordTooLong' && fault.kind !== 'tooManyColumns') await checkIntact(text.bytes);
    const line = this.linesBefore + fault.line;
    if (fault.kind !== 'longRow') return explainFault(new FaultInText(fault.kind, line), text);
    const what = message('longRow', { file: text.bytes.name, line, count: fault.count, width: rules.shape.width });
    return new JoinError(what, { place: text.place(line), remedy: { option: 'setAside', value: true } });
  }
}

/** Bytes are copied, since their buffer is only borrowed. */
const tailOf = (text: Stretch, from: number): Stretch =>
  text instanceof Uint8Array ? Buffer.from(text.subarray(from)) : { ...text, start: text.start + from };

function joined(first: Stretch, second: Stretch): Stretch {
  if (first instanceof Uint8Array) return Buffer.concat([first, second as Uint8Array]);
  return { ...second, start: first.start };
}
