// Three things about delimited text may be shown by any row of it. Most files never raise these questions,
// so the whole text is surveyed only when a split first does.
import type { Quoting } from '../../../join/description';
import { JoinError, type Finding } from '../../../join/problem';
import type { Dialect } from '../../../kernel/scanner';
import { message } from '../../../messages';
import { OddRows } from '../../shape/oddRows';
import { settled, SplitBatches, type Split } from '../../split';
import { CHUNK_BYTES, type Reading, type ReadOptions, type Source } from '../../table';
import { textCuts, type Judge, type TextPart } from './textReading';
import { readTextSplit, type TextNotes, type TextRules, type TextSplit } from './textSplit';

export const quotingOf = ({ quote, escapes }: Dialect): Quoting => (escapes ? 'backslash' : quote);

/** How a table's text is read, as far as is known. */
export class TextForm {
  /** Whether a row with more empty cells than the others may instead have a stray separator. */
  private isOverhangInDoubt: boolean;
  /** Records have been handed on with their backslashes taken as text. */
  private keptBackslashes = false;

  constructor(
    private readonly parts: TextPart[],
    private known: Pick<TextRules, 'dialect' | 'shape'>,
    /** Many tab-separated files have no quoting, and any file may have its first escape far down. */
    private readonly inDoubt = { quoting: false, escapes: false },
  ) {
    this.isOverhangInDoubt = known.shape.dropsOverhang;
  }

  /** `findings` are those made before the read. */
  read(source: Source, findings: Finding[], options: ReadOptions): Reading {
    const oddRows = new OddRows();
    const setAside = options.onReject !== undefined;
    const judge = {
      rules: { ...this.known, setAside },
      hear: async (notes: TextNotes): Promise<void> => {
        await this.resolve(source, notes);
        const { dialect, shape } = this.known;
        if (dialect !== judge.rules.dialect || shape !== judge.rules.shape) judge.rules = { dialect, shape, setAside };
      },
    };
    return {
      cuts: () => textCuts(this.parts, judge, oddRows, options),
      report: () => ({
        ...oddRows.report(source, this.known.shape.width, findings),
        quote: quotingOf(this.known.dialect),
      }),
    };
  }

  private async resolve({ name: file, side }: Source, notes: TextNotes): Promise<void> {
    const { dialect, shape } = this.known;
    if (this.inDoubt.quoting && (notes.quotedCells > 0 || !dialect.quote)) {
      const quote = (await this.isEven({ quote: true })) || !(await this.isEven({ quote: false }));
      this.inDoubt.quoting = false;
      if (quote !== dialect.quote) return void (this.known = { shape, dialect: { ...dialect, quote } });
    }
    if (this.inDoubt.escapes && notes.hasBackslash && (notes.fault ?? notes.short.count + notes.rejects.length > 0)) {
      const escaped = { ...dialect, escapes: true, spaced: false };
      const hasEscapes = await this.isEven(escaped);
      if (hasEscapes && this.keptBackslashes) {
        throw new JoinError(message('lateEscapes', { file }), {
          remedy: { side, option: 'quote', value: 'backslash' },
        });
      }
      this.inDoubt.escapes = false;
      if (hasEscapes) return void (this.known = { shape, dialect: escaped });
    }
    this.keptBackslashes ||= notes.hasBackslash;
    if (this.isOverhangInDoubt && notes.overhanging.count > 0) {
      if (await this.mayHaveStraySeparator()) this.known = { dialect, shape: { ...shape, dropsOverhang: false } };
      this.isOverhangInDoubt = false;
    }
  }

  /** Whether every row is as wide as the table and, unless line ends can be escaped, is one line. */
  private async isEven(change: Partial<Dialect>): Promise<boolean> {
    const isUneven = ({ fault, unfinishedAt, lines, records, blank, short }: TextNotes): boolean =>
      !!fault || short.count > 0 || (!change.escapes && (unfinishedAt !== undefined || lines > records + blank));
    const { dialect, shape } = this.known;
    return !(await this.finds({ dialect: { ...dialect, ...change }, shape, setAside: false }, isUneven));
  }

  /** `1,Smith, John,` passes for a row with one separator too many only if no other row has an empty last cell. */
  private mayHaveStraySeparator(): Promise<boolean> {
    const seen = { overhanging: 0, theirEmptyEnds: 0, emptyEnds: 0 };
    return this.finds({ ...this.known, setAside: true }, ({ overhanging, emptyEnds }) => {
      seen.overhanging += overhanging.count;
      seen.theirEmptyEnds += overhanging.emptyEnds;
      seen.emptyEnds += emptyEnds;
      return seen.emptyEnds > (seen.overhanging === 1 ? seen.theirEmptyEnds : 0);
    });
  }

  /** Reads the text on this thread until a split's notes pass the test. A fault is left for the real read to report. */
  private async finds(rules: TextRules, test: (notes: TextNotes) => boolean): Promise<boolean> {
    const ended = new Error();
    let isFound = false;
    const judge: Judge = {
      rules,
      hear(notes) {
        if ((isFound = test(notes)) || notes.fault) throw ended;
      },
    };
    const options = { splitBytes: CHUNK_BYTES, borrow: (bytes: number) => Buffer.allocUnsafe(bytes) };
    try {
      for await (const cut of textCuts(this.parts, judge, new OddRows(), options)) {
        await settled(cut, await skim(cut.split), skim);
      }
    } catch (error) {
      if (error !== ended) throw error;
    }
    return isFound;
  }
}

const skim = async (split: Split) => ({ notes: new SplitBatches(readTextSplit(split as TextSplit)).skim() });
