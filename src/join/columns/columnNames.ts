// Columns as they are typed on the command line: COLUMN, INPUT.COLUMN, INPUT.* and … as NEW.
import { message, type Message } from '../../messages';
import { findColumn, foldName, type Schema, type SourceColumn } from './columns';
import type { ColumnChoice, ColumnRef } from '../description';
import { settleNames } from './distinctNames';
import { inputsBehind, originsOf, type Origin } from './origins';
import { JoinError } from '../problem';
import { SIDES, type Both, type Side } from '../sides';

/** A column of a step's two tables, and the input's column that it was named as. */
export interface NamedColumn extends SourceColumn {
  origin: Origin;
}

const ALL = '*';
const refusal = (what: Message) => new JoinError(what, { usage: true });

/** The names by which the columns of one step can be asked for. */
export class ColumnNames {
  readonly inputs: Schema[];
  /** For each input, all that it answers to. */
  private readonly aliases: string[][];
  /** For each input, those of its columns that reach this step, by their place in it. */
  private readonly columns: Map<number, NamedColumn>[];
  private readonly origins: Both<Origin[][]>;

  /** `twinOf` gives the column of the other side that this step merges a key column with. */
  constructor(
    readonly tables: Both<Schema>,
    private readonly twinOf: (column: SourceColumn) => number | undefined = () => undefined,
  ) {
    this.inputs = inputsBehind(tables);
    this.origins = originsOf(tables);
    this.aliases = aliasesOf(this.inputs.map(({ alias, name }) => alias ?? name));
    this.columns = this.inputs.map(() => new Map<number, NamedColumn>());
    for (const side of SIDES) {
      this.origins[side].forEach((origins, index) => {
        for (const origin of origins) this.columns[origin.input]!.set(origin.index, { side, index, origin });
      });
    }
  }

  /** The one name that is this input's alone. */
  label(input: number): string {
    return this.aliases[input]!.find((alias) => this.inputsCalled(alias).length === 1)!;
  }

  named({ side, index }: SourceColumn): NamedColumn {
    return { side, index, origin: this.origins[side][index]![0]! };
  }

  ownName({ input, index }: Origin): string {
    return this.inputs[input]!.columns[index]!;
  }

  /** Every column that the text could mean. */
  fitting(text: string, side?: Side): NamedColumn[] {
    const isOnSide = (column: NamedColumn): boolean => (side ?? column.side) === column.side;
    const qualified = this.qualified(text).flatMap(({ input, rest }) => this.columnOf(input, rest) ?? []);
    const plain = side ? this.unqualified(text, side) : SIDES.flatMap((each) => this.unqualified(text, each));
    // A key is looked for in one table, where a column may well be called `left.id`.
    const [first, second] = side ? [plain, qualified] : [qualified, plain];
    const found = (first.length > 0 ? first : second).filter(isOnSide);
    const isOneWith = (column: NamedColumn) => (other: NamedColumn) =>
      other.index === (other.side === column.side ? column.index : this.twinOf(column));
    return found.filter((column, n) => !found.slice(0, n).some(isOneWith(column)));
  }

  /** The columns of `INPUT.*`, if that is what the text is. */
  all(text: string): NamedColumn[] | undefined {
    const inputs = this.qualified(text).flatMap(({ input, rest }) => (rest.trim() === ALL ? input : []));
    if (inputs.length === 0) return undefined;
    if (inputs.length > 1)
      throw ambiguous(
        text,
        inputs.map((input) => `${this.label(input)}.${ALL}`),
      );
    return [...this.columns[inputs[0]!]!.values()].sort((a, b) => a.origin.index - b.origin.index);
  }

  /** The column that the text means, if any. A name that fits several is refused. */
  find(text: string, side?: Side): NamedColumn | undefined {
    const found = this.fitting(text, side);
    if (found.length <= 1) return found[0];
    throw ambiguous(
      text,
      found.map(({ origin }) => `${this.label(origin.input)}.${this.ownName(origin)}`),
    );
  }

  /** Says where the text was looked for. */
  unknown(text: string): JoinError {
    const [{ input, rest } = {}] = this.qualified(text);
    if (input === undefined || rest === undefined) {
      const inputs = this.inputs.map((_, n) => this.label(n));
      return refusal(message('unknownChoice', { column: text.trim(), inputs }));
    }
    const { name: file, columns } = this.inputs[input]!;
    const wasLeftOut = findColumn(columns, rest) !== undefined;
    return refusal(
      wasLeftOut
        ? message('columnLeftOut', { file, column: rest })
        : message('unknownColumn', { file, column: rest, columns }),
    );
  }

  /** What chosen columns are called: by their names in their inputs, and by their inputs' too where those clash. */
  resultNames(chosen: (NamedColumn & Pick<ColumnChoice, 'as'>)[]): string[] {
    const suffixOf = (input: number) => (input === 0 ? undefined : input === 1 ? 'right' : this.inputs[input]!.alias);
    return settleNames(
      chosen.map(({ origin, as }) =>
        as === undefined
          ? { name: this.ownName(origin), rank: origin.input, suffix: suffixOf(origin.input) }
          : { name: as, rank: -1 },
      ),
    );
  }

  private inputsCalled(name: string): number[] {
    const wanted = foldName(name);
    const side = SIDES.findIndex((each) => each === wanted);
    if (side >= 0) return [side];
    return [...this.aliases.keys()].filter((input) => this.aliases[input]!.some((alias) => foldName(alias) === wanted));
  }

  /** Each way to read the text as an input's name, a dot and the rest. */
  private qualified(text: string): { input: number; rest: ColumnRef }[] {
    return [...text.matchAll(/\./g)].flatMap(({ index }) =>
      this.inputsCalled(text.slice(0, index)).map((input) => ({ input, rest: text.slice(index + 1) })),
    );
  }

  private columnOf(input: number, ref: ColumnRef): NamedColumn | undefined {
    return this.columns[input]!.get(findColumn(this.inputs[input]!.columns, ref) ?? -1);
  }

  /** A column of the table, and with it those that had to give up that name. */
  private unqualified(ref: ColumnRef, side: Side): NamedColumn[] {
    const index = findColumn(this.tables[side].columns, ref);
    if (index === undefined) return [];
    const rivals = this.origins[side].flatMap(([origin], other) =>
      origin!.input !== this.origins[side][index]![0]!.input && foldName(this.ownName(origin!)) === foldName(ref)
        ? other
        : [],
    );
    return [index, ...rivals].map((each) => this.named({ side, index: each }));
  }
}

const ambiguous = (name: string, meanings: string[]): JoinError =>
  refusal(message('ambiguousColumn', { column: name.trim(), meanings }));

/** An input that is used twice is also `airports_1` and `airports_2`. */
function aliasesOf(names: string[]): string[][] {
  return names.map((name, input) => {
    const earlier = names.slice(0, input).filter((other) => foldName(other) === foldName(name)).length;
    const isSide = SIDES.some((side) => side === foldName(name));
    return [...(isSide ? [] : [name]), ...SIDES.slice(input, input + 1), `${name}_${earlier + 1}`];
  });
}
