// The mappers read delimited text in HDFS where it lies. Every other input reaches them as an imported folder.
import { DayOrderSurvey, needsDayOrder } from '../join/keys/keying';
import type { Cell } from '../join/keys/keys';
import { readsDates } from '../join/keys/matching';
import { CellReading } from '../tables/cellReading';
import { importedLayout } from '../tables/formats/imported/importedTable';
import { TableImport } from '../tables/formats/imported/importTable';
import type { Piece } from '../tables/output/outputFile';
import type { ReadReport, Table } from '../tables/table';
import type { KeyedInput } from './chain';
import type { JobInput } from './jobSettings';

type SampledInput = KeyedInput<Pick<Table, 'info' | 'sample' | 'layout'>>;

/** Settles each key column's order of day and month from the rows that it is shown. */
function dayOrderFinder({ table, key }: SampledInput) {
  const parts = key.some(({ matching }) => matching.match?.some(readsDates)) ? key : [];
  const surveys = parts.map((part) => (needsDayOrder(part) ? new DayOrderSurvey(part) : undefined));
  return {
    see(rows: Cell[][]): void {
      for (const row of rows) surveys.forEach((survey, n) => survey?.add(row[parts[n]!.column] ?? null));
    },
    decide: () => parts.map((part, n) => (surveys[n]?.decide(table.info) ?? part).dayOrder),
  };
}

/** An input of which only the sample has been seen. A table is taken to be imported to `path` later. */
export function sampledInput(input: SampledInput, path: string): JobInput {
  const { sample, layout = importedLayout({ hasLineBreaks: true }) } = input.table;
  const dayOrders = dayOrderFinder(input);
  dayOrders.see(sample);
  return { path, layout, dayOrders: dayOrders.decide(), isSampled: true };
}

/** A step's result. Only if one of the `earlier` inputs may have line breaks in its cells can it have any. */
export function handedOn(input: SampledInput, path: string, earlier: JobInput[]): JobInput {
  const hasLineBreaks = earlier.some(({ layout }) => !layout.isOneRecordPerLine);
  return { ...sampledInput(input, path), layout: importedLayout({ hasLineBreaks }) };
}

/** Reads an input whole, by the same rules as the bundled engine, into the pieces of an imported folder. */
export class Staging {
  private readonly reading: CellReading;
  private readonly imported: TableImport;
  private readonly dayOrders: ReturnType<typeof dayOrderFinder>;

  constructor(input: KeyedInput) {
    this.reading = new CellReading(input.table);
    this.imported = new TableImport(input.table.info);
    this.dayOrders = dayOrderFinder(input);
  }

  pieces(onRead?: (done: number) => void): AsyncIterable<Piece> {
    return this.imported.pieces(this.batches(onRead));
  }

  /** For when every piece has been taken. */
  finish(path: string): JobInput & { report: ReadReport } {
    const layout = importedLayout(this.imported);
    return { path, layout, dayOrders: this.dayOrders.decide(), isSampled: false, report: this.reading.report() };
  }

  private async *batches(onRead?: (done: number) => void): AsyncGenerator<Cell[][]> {
    for await (const rows of this.reading.batches(onRead)) {
      this.dayOrders.see(rows);
      yield rows;
    }
  }
}
