// The one place that settles a result's types, for every writer and both engines.
import type { ResultColumn } from '../../join/columns/columns';
import { commonType, DECIMAL_DIGITS, TEXT, UNTYPED, type ColumnType } from '../../join/columns/columnTypes';
import { opposite, type Both, type Side } from '../../join/sides';
import type { OutputFormat } from '../../join/inputs/formats';
import type { Rule } from '../../join/joinTypes';
import type { Cell } from '../../join/keys/keys';
import type { TableInfo } from '../../join/inputs/preview';
import type { ResultTable } from '../table';
import { declaredTrial, inferredTrial, type Trial } from './trials';
import { spellerOf } from './spelling';

export type TypedFormat = Exclude<OutputFormat, 'csv' | 'tsv'>;

/** A result as an engine has it: every cell is spelt as its source spelt it. */
export interface JoinedRows {
  tables: Both<TableInfo>;
  rule: Rule;
  columns: ResultColumn[];
  header: boolean;
  inferTypes?: boolean;
  rowCount: number;
  batches(): AsyncIterable<Cell[][]>;
  /** The cells of just these columns, with the rows in any order. */
  survey(columns: ResultColumn[]): AsyncIterable<Cell[][]>;
}

/** An input's column that fills one of the result's. */
interface Origin {
  table: TableInfo;
  type: ColumnType;
}

/** A column's type is either sure, or on trial until all its values have been seen. */
interface Plan {
  column: ResultColumn;
  type: ColumnType;
  trial?: Trial;
  /** Its cells may be spelt in other ways than the type's own. */
  respells?: boolean;
  /** Delimited text has no NULL but the empty cell. */
  emptyIsNull?: boolean;
}

export async function typedResult(rows: JoinedRows, format: TypedFormat, file: string): Promise<ResultTable> {
  const { columns, header, rowCount } = rows;
  const plans = columns.map((column) => planFor(column, rows, format));
  await holdTrials(
    rows,
    plans.filter(({ trial }) => trial),
  );
  const respellings = plans.flatMap((plan, column) => {
    const respell = respellerOf(plan, rows, format);
    return respell ? [{ column, respell }] : [];
  });
  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const batch of rows.batches()) {
      for (const { column, respell } of respellings) {
        for (const row of batch) if (typeof row[column] === 'string') row[column] = respell(row[column]);
      }
      yield batch;
    }
  }
  const names = columns.map(({ name }) => name);
  return { file, names, header, rowCount, types: plans.map(({ type }) => type), batches };
}

/** A key is filled by its twin in the rows that have no record of its own side. */
function originsOf({ side, index, twin }: ResultColumn, { tables, rule }: JoinedRows): Origin[] {
  const origin = (of: Side, at: number): Origin => ({ table: tables[of], type: tables[of].types?.[at] ?? UNTYPED });
  if (twin === undefined) return [origin(side, index)];
  const other = origin(opposite(side), twin);
  if (side === 'right' && rule.matched !== 'pairs' && !rule.unmatched.right) return [other];
  return rule.unmatched[opposite(side)] ? [origin(side, index), other] : [origin(side, index)];
}

function planFor(column: ResultColumn, rows: JoinedRows, format: TypedFormat): Plan {
  if (column.indicator) return { column, type: TEXT };
  const all = originsOf(column, rows);
  // An untyped column of a source that has types holds nothing but NULLs.
  const filling = all.filter(({ table, type }) => type.kind !== 'untyped' || !table.types);
  const origins = filling.length > 0 ? filling : all;
  const { type } = origins[0]!;
  const emptyIsNull = origins.some((origin) => origin.type.kind === 'untyped');

  if (type.kind === 'untyped') {
    const infers = format === 'xlsx' || rows.inferTypes;
    return { column, type: TEXT, emptyIsNull, trial: infers ? inferredTrial(format) : undefined };
  }
  const isJson = format === 'json' || format === 'jsonl';
  if (isJson && origins.every(isJsonLiteral)) return { column, type: { kind: 'json' } };
  if (type.kind === 'text' || (format === 'xlsx' && (type.kind === 'json' || type.kind === 'binary')))
    return { column, type: TEXT };
  const common = origins.map((origin) => origin.type).reduce(commonType);
  const agree = origins.every((origin) => JSON.stringify(origin.type) === JSON.stringify(type));
  if (agree && format !== 'xlsx' && origins.every((origin) => isVouchedFor(origin, isJson))) {
    // A folder's parts may differ in type, and JSON's numbers in scale.
    return { column, type, respells: type.kind === 'decimal' || origins.some(({ table }) => isInParts(table)) };
  }
  return { column, type, emptyIsNull, respells: true, trial: declaredTrial([type, common, widened(common)], format) };
}

/** JSON's own numbers, booleans and nested values go back as they came. */
const isJsonLiteral = ({ table, type }: Origin): boolean => table.format === 'json' && type.kind !== 'text';

/** Other sources may hold what their types do not promise: MySQL's `0000-00-00`, or an edit to an imported folder. */
function isVouchedFor({ table, type: { kind } }: Origin, toJson: boolean): boolean {
  if (table.format === 'json') return kind !== 'float';
  if (table.format !== 'parquet' || kind === 'json') return false;
  return kind !== 'float' || toJson || !isInParts(table);
}

const isInParts = ({ form }: TableInfo): boolean => (form.parts ?? 1) > 1;

/** For a key whose twin has larger values, and no type to say so. */
function widened(type: ColumnType): ColumnType {
  if (type.kind === 'integer' || type.kind === 'float') return { kind: type.kind, bits: 64 };
  return type.kind === 'decimal' ? { ...type, precision: Math.max(type.precision, DECIMAL_DIGITS) } : type;
}

async function holdTrials(rows: JoinedRows, plans: Plan[]): Promise<void> {
  if (plans.length === 0) return;
  for await (const batch of rows.survey(plans.map(({ column }) => column))) {
    plans.forEach(({ trial, emptyIsNull }, column) => {
      for (const row of batch) {
        const cell = row[column];
        if (typeof cell === 'string' && (cell !== '' || !emptyIsNull)) trial!.see(cell);
      }
    });
  }
  for (const plan of plans) plan.type = plan.trial!.verdict();
}

/** A sheet shows each value as its source spelt it, so only the other formats need one spelling. */
function respellerOf({ type, respells, emptyIsNull }: Plan, { inferTypes }: JoinedRows, format: TypedFormat) {
  const spell = spellerOf(format === 'xlsx' ? TEXT : type);
  if (emptyIsNull && (inferTypes || type.kind !== 'text'))
    return (text: string) => (text === '' ? null : (spell(text) ?? text));
  // What Parquet vouches for, such as the date `infinity`, is left for its writer.
  return respells && type.kind !== 'text' ? (text: string) => spell(text) ?? text : undefined;
}
