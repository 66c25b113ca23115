import { allColumns, resultColumns, type ResultColumn } from '../join/columns';
import { both, opposite, type Both, type ResultOptions, type Side } from '../join/description';
import { onlyRows, RULES } from '../join/joinTypes';
import { keyLabel, type Cell } from '../join/keys';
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

function refuseExplosion({ tally, groups, keyColumns }: Shuffled, { type }: ResultOptions, maxRows?: number): void {
  const inputRows = tally.sides.left.records + tally.sides.right.records;
  const limit = maxRows ?? Math.max(LIMITS.resultRows, LIMITS.resultGrowth * inputRows);
  const rows = tally.rows[type];
  if (rows <= limit) return;
  const group = tally.mostPairs;
  const blame =
    group === undefined
      ? undefined
      : { key: keyLabel(groups.key(group), keyColumns.left.length), ...groups.size(group) };
  throw new JoinError(message('resultTooLarge', { rows, limit, blame }));
}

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
      const record = this.recordFor(column);
      return record ? record.cell(this.indexIn(record, column), maxCellBytes) : null;
    });
  }

  private load({ group, left, right }: RowSource): void {
    const { groups } = this.run;
    this.left = left === null ? undefined : groups.load(groups.position(group, 'left', left), this.views.left);
    this.right = right === null ? undefined : groups.load(groups.position(group, 'right', right), this.views.right);
  }

  private recordFor({ side, twin }: ResultColumn): RecordView | undefined {
    return this[side] ?? (twin === undefined ? undefined : this[opposite(side)]);
  }

  private indexIn(record: RecordView | undefined, { side, index, twin }: ResultColumn): number {
    return record === this[side] ? index : (twin ?? index);
  }
}

/** Runs the reducers, and yields their output a piece at a time. */
export async function* reduce(
  run: Shuffled,
  { order, columns, header }: Output,
  encoder: RowEncoder,
  task: Task = {},
): AsyncGenerator<Uint8Array> {
  if (header) {
    for (const name of columns.map((column) => Buffer.from(column.name))) encoder.addCell(name, 0, name.length);
    encoder.endRow();
  }
  const assembler = new RowAssembler(run, columns);
  for (let stretch = 0; stretch < order.stretches; stretch++) {
    const length = order.length(stretch);
    for (let n = 0; n < length; n++) {
      assembler.encode(order.row(stretch, n), encoder);
      if (encoder.pendingBytes < MIB) continue;
      yield encoder.take();
      await checkpoint(task, 'reduce', (stretch + n / length) / order.stretches);
    }
  }
  yield encoder.take();
}
