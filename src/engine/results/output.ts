import { allColumns, resultColumns, resultHasHeader, type KeyedTables, type ResultColumn } from '../../join/columns';
import type { ResultOptions } from '../../join/description';
import { both, type Both, type Side } from '../../join/sides';
import { onlyRows, RULES } from '../../join/joinTypes';
import { keyLabel } from '../../join/keys';
import { resultLimit } from '../../join/limits';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import type { Shuffled } from './shuffled';
import { rowsIn } from '../intermediate/segment';
import type { ReduceInput } from '../phases/reducePhase';

/** Rows to write, and how to lay them out. */
export interface Output extends Omit<ReduceInput, 'layouts' | 'spelling'> {
  columns: ResultColumn[];
  header: boolean;
  inferTypes?: boolean;
}

export const rowsOf = ({ segments, rule }: Pick<Output, 'segments' | 'rule'>): number =>
  segments.reduce((sum, { volume }) => sum + rowsIn(volume, rule), 0);

export function resultOutput(run: Shuffled, options: ResultOptions, maxRows?: number): Output {
  refuseExplosion(run, options, maxRows);
  return {
    segments: run.groups.segments,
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
    return [...new Set([...keyed.keyColumns[side], ...own])].sort((a, b) => a - b);
  });
}

/** The records of one side that found no partner, as they stand in their file. */
export function unmatchedOutput(run: Shuffled, side: Side): Output {
  const table = run.tables[side];
  return {
    segments: run.groups.segments,
    rule: onlyRows(`${side}Only`, RULES.full),
    order: 'left',
    columns: allColumns(side, table).map((column) => ({ ...column, name: table.columns[column.index]! })),
    header: table.hasHeader,
  };
}

function refuseExplosion(run: Shuffled, { type }: ResultOptions, maxRows?: number): void {
  const { tally, groups, keyColumns } = run;
  const inputRows = tally.sides.left.records + tally.sides.right.records;
  const limit = maxRows ?? resultLimit(inputRows);
  const rows = tally.rows[type];
  if (rows <= limit) return;
  const [group] = tally.matched.groups;
  const blame =
    group === undefined
      ? undefined
      : { ...groups.size(group), key: keyLabel(groups.key(group), keyColumns.left.length) };
  throw new JoinError(message('resultTooLarge', { rows, limit, blame }));
}
