import {
  allColumns,
  resultColumns,
  resultHasHeader,
  type KeyedTables,
  type ResultColumn,
} from '../../join/columns/columns';
import type { ResultOptions } from '../../join/description';
import { both, type Both, type Side } from '../../join/sides';
import { onlyRows, RULES } from '../../join/joinTypes';
import { keyLabel } from '../../join/keys/keys';
import { LIMITS, resultLimit } from '../../join/limits';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import type { RowRequest } from '../phases/reducePhase';
import type { Task } from '../runtime/task';
import type { Account, Joined } from './joined';

/** Rows to write, and how to lay them out. */
export interface Output extends Omit<RowRequest, 'layouts' | 'spelling'> {
  columns: ResultColumn[];
  header: boolean;
  inferTypes?: boolean;
}

export function resultOutput(run: Account, options: ResultOptions, maxRows?: number): Output {
  refuseExplosion(run, options, maxRows);
  return outputOf(run, options);
}

/** The same for any strategy. The rows are counted first only if they could pass the limit. */
export async function checkedOutput(
  run: Joined,
  options: ResultOptions,
  task: Task,
  maxRows?: number,
): Promise<Output> {
  const isSafe = maxRows === undefined && (run.mostPartners ?? Infinity) <= LIMITS.resultGrowth;
  return isSafe ? outputOf(run, options) : resultOutput(await run.account(task), options, maxRows);
}

function outputOf(run: KeyedTables, options: ResultOptions): Output {
  return {
    rule: RULES[options.type],
    order: options.order,
    columns: resultColumns(run, options),
    header: resultHasHeader(run, options),
    inferTypes: options.inferTypes,
  };
}

/** The columns of each input that a result is made from. */
export function columnsNeeded(keyed: KeyedTables, options: ResultOptions): Both<number[]> {
  const shown = resultColumns(keyed, options).filter(({ indicator }) => !indicator);
  return both((side) => {
    const own = shown.filter((column) => column.side === side).map(({ index }) => index);
    const compared = keyed.comparisons?.map((part) => part[side]) ?? [];
    return [...new Set([...keyed.keyColumns[side], ...compared, ...own])].sort((a, b) => a - b);
  });
}

/** The records of one side that found no partner, as they stand in their file. */
export function unmatchedOutput(run: Account, side: Side): Output {
  const table = run.tables[side];
  return {
    rule: onlyRows(`${side}Only`, RULES.full),
    order: 'left',
    columns: allColumns(side, table).map((column) => ({ ...column, name: table.columns[column.index]! })),
    header: table.hasHeader,
  };
}

function refuseExplosion(run: Account, { type }: ResultOptions, maxRows?: number): void {
  const { tally, groups, keyColumns } = run;
  const inputRows = tally.sides.left.records + tally.sides.right.records;
  const limit = maxRows ?? resultLimit(inputRows);
  const rows = tally.rows[type];
  if (rows <= limit) return;
  const [group] = tally.matched.groups;
  const blame =
    group === undefined || run.comparisons || run.shared
      ? undefined
      : { ...groups.size(group), key: keyLabel(groups.key(group), keyColumns.left.length) };
  throw new JoinError(message('resultTooLarge', { rows, limit, blame }));
}
