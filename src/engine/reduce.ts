import { sizedKey } from '../findings/counted';
import { allColumns, resultColumns, type ResultColumn } from '../join/columns';
import { both, opposite, type Both, type ResultOptions, type Side } from '../join/description';
import { isMatched, onlyRows, RULES } from '../join/joinTypes';
import type { Cell } from '../join/keys';
import { LIMITS, MIB } from '../join/limits';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { RecordView } from '../tables/records';
import type { RowEncoder } from '../tables/table';
import { inputOrder, rowOrder, type RowOrder, type RowSource } from './rowOrder';
import type { Shuffled } from './runJob';
import { checkpoint, type Task } from './task';

/** Rows to write, and how to lay them out. */
export interface Output {
  order: RowOrder;
  columns: ResultColumn[];
  header: boolean;
}

export function resultOutput(run: Shuffled, options: ResultOptions, maxRows?: number): Output {
  refuseExplosion(run, options, maxRows);
  return {
    order: rowOrder(run.groups, RULES[options.type], options.order),
    columns: resultColumns(run, options),
    header: run.tables.left.hasHeader || run.tables.right.hasHeader,
  };
}

/** The records of one side that found no partner, as they stand in their file. */
export function unmatchedOutput(run: Shuffled, side: Side): Output {
  const table = run.tables[side];
  return {
    order: inputOrder(run.groups, onlyRows(`${side}Only`, RULES.full)),
    columns: allColumns(side, table).map((column) => ({ ...column, name: table.columns[column.index]! })),
    header: table.hasHeader,
  };
}

function refuseExplosion(run: Shuffled, { type }: ResultOptions, maxRows?: number): void {
  const { tally } = run;
  const inputRows = tally.sides.left.records + tally.sides.right.records;
  const limit = maxRows ?? Math.max(LIMITS.resultRows, LIMITS.resultGrowth * inputRows);
  const rows = tally.rows[type];
  if (rows <= limit) return;
  const [group] = tally.matched.groups;
  const blame = group === undefined ? undefined : sizedKey(run, group);
  throw new JoinError(message('resultTooLarge', { rows, limit, blame }));
}

/** The indicator's values are data, so they are the same in every language. */
const INDICATORS = { both: Buffer.from('both'), left: Buffer.from('left only'), right: Buffer.from('right only') };

/** Puts the cells of a row's one or two records in the result's columns. */
export class RowAssembler {
  private readonly views: Both<RecordView>;
  private left?: RecordView;
  private right?: RecordView;

  constructor(
    private readonly run: Shuffled,
    private readonly columns: ResultColumn[],
  ) {
    this.views = both((side) => new RecordView(run.tables[side].columns.length));
  }

  encode(row: RowSource, encoder: RowEncoder): void {
    this.load(row);
    for (const column of this.columns) {
      if (column.indicator) {
        const text = this.indicatorOf(row);
        encoder.addCell(text, 0, text.length);
        continue;
      }
      const record = this.recordFor(column);
      const index = this.indexIn(record, column);
      if (record && record.ends[index]! >= record.starts[index]!)
        encoder.addCell(record.bytes, record.starts[index]!, record.ends[index]!);
      else encoder.addNull();
    }
    encoder.endRow();
  }

  cells(row: RowSource, maxCellBytes: number): Cell[] {
    this.load(row);
    return this.columns.map((column) => {
      if (column.indicator) return this.indicatorOf(row).toString();
      const record = this.recordFor(column);
      return record ? record.cell(this.indexIn(record, column), maxCellBytes) : null;
    });
  }

  private load({ group, left, right }: RowSource): void {
    const { groups } = this.run;
    this.left = left === null ? undefined : groups.load(groups.position(group, 'left', left), this.views.left);
    this.right = right === null ? undefined : groups.load(groups.position(group, 'right', right), this.views.right);
  }

  private indicatorOf({ group, left }: RowSource): Buffer {
    if (isMatched(this.run.groups.size(group))) return INDICATORS.both;
    return left === null ? INDICATORS.right : INDICATORS.left;
  }

  private recordFor({ side, twin }: ResultColumn): RecordView | undefined {
    return this[side] ?? (twin === undefined ? undefined : this[opposite(side)]);
  }

  private indexIn(record: RecordView | undefined, { side, index, twin }: ResultColumn): number {
    return record === this[side] ? index : (twin ?? index);
  }
}

/** Visits every row, and pauses whenever `add` says that about a mebibyte is waiting, and at the end. */
async function* walk(order: RowOrder, task: Task, add: (row: RowSource) => number): AsyncGenerator<void> {
  for (let stretch = 0; stretch < order.stretches; stretch++) {
    const length = order.length(stretch);
    for (let n = 0; n < length; n++) {
      if (add(order.row(stretch, n)) < MIB) continue;
      yield;
      await checkpoint(task, 'reduce', (stretch + n / length) / order.stretches);
    }
  }
  yield;
}

/** Runs the reducers, and yields their output a piece at a time. */
export async function* reduce(
  run: Shuffled,
  { order, columns, header }: Output,
  encoder: RowEncoder,
  task: Task = {},
): AsyncGenerator<Uint8Array> {
  if (header) encoder.addRow(columns.map(({ name }) => name));
  const assembler = new RowAssembler(run, columns);
  const pauses = walk(order, task, (row) => {
    assembler.encode(row, encoder);
    return encoder.pendingBytes;
  });
  while (!(await pauses.next()).done) yield encoder.take();
}

/** The same rows as cells, without the header. */
export async function* reduceToCells(run: Shuffled, { order, columns }: Output, task: Task): AsyncGenerator<Cell[][]> {
  const assembler = new RowAssembler(run, columns);
  // JSON spells out every name in every row.
  const namesSize = columns.reduce((sum, { name }) => sum + name.length, 0);
  const rows: Cell[][] = [];
  let size = 0;
  const pauses = walk(order, task, (row) => {
    const cells = assembler.cells(row, Infinity);
    rows.push(cells);
    return (size = cells.reduce((sum, cell) => sum + (cell?.length ?? 0), size + namesSize));
  });
  while (!(await pauses.next()).done) {
    size = 0;
    yield rows.splice(0);
  }
}
