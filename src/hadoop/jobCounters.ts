import { rowsIn } from '../engine/intermediate/segment';
import { both, opposite, SIDES, type Both, type Side } from '../join/sides';
import type { Counter } from '../join/hadoop';
import { perType, RULES } from '../join/joinTypes';
import type { TableInfo } from '../join/inputs/preview';
import type { Finding } from '../join/problem';
import type { JoinAccount } from '../join/run/run';
import { filteredSide, heldSide, saltCount, strategyOf } from '../join/strategies/strategies';
import { message, type Message } from '../messages';
import type { ReadReport } from '../tables/table';
import type { HadoopStep } from './chain';

/** Hadoop leaves out a counter that never counted. */
export const countOf = (counters: Counter[], name: string): number =>
  counters.find((counter) => counter.name === name)?.value ?? 0;

/** The sums of the two, with each group's counters together. */
export function addCounters(some: Counter[], others: Counter[]): Counter[] {
  const sums = some.map((counter) => ({ ...counter }));
  for (const other of others) {
    const same = sums.find(({ group, name }) => group === other.group && name === other.name);
    const lastOfGroup = sums.findLastIndex(({ group }) => group === other.group);
    if (same) same.value += other.value;
    else sums.splice(lastOfGroup < 0 ? sums.length : lastOfGroup + 1, 0, { ...other });
  }
  return sums;
}

/** How the records travelled, in one sentence. */
export function whatRan(counters: Counter[], { join, tables }: HadoopStep): Message {
  const { reducers } = join;
  const count = (name: string): number => countOf(counters, name);
  const shuffled = count('REDUCE_INPUT_RECORDS');
  switch (strategyOf(join)) {
    case 'reduce-side':
      return message('ranReduceSide', { shuffled, reducers });
    case 'map-side':
      return message('ranMapSide', { file: tables[heldSide(join.type)].name });
    case 'bloom': {
      const tested = filteredSide(both((side) => tables[side].bytes));
      const files = { smaller: tables[opposite(tested)].name, tested: tables[tested].name };
      return message('ranBloom', { ...files, bits: count('FILTER_BITS'), ruledOut: count('RULED_OUT'), shuffled });
    }
    case 'salted': {
      const salts = saltCount(reducers, join.salt);
      return message('ranSalted', { keys: count('HOT_KEYS'), salts, copies: count('COPIES'), shuffled });
    }
  }
}

/** What the counters of `Counts.java` say. `reports` are of what was read here. */
export function readCounters(counters: Counter[], tables: Both<TableInfo>, reports: Both<ReadReport>): JoinAccount {
  const count = (side: Side, name: string): number => countOf(counters, `${side.toUpperCase()}_${name}`);
  const sides = both((side) => {
    const [records, matched] = [count(side, 'RECORDS'), count(side, 'MATCHED')];
    return { records, matched, unmatched: records - matched, keyless: count(side, 'KEYLESS') };
  });
  const volume = {
    pairs: countOf(counters, 'PAIRS'),
    matchedLeft: sides.left.matched,
    leftOnly: sides.left.unmatched,
    rightOnly: sides.right.unmatched,
  };
  const rows = perType((type) => rowsIn(volume, RULES[type]));

  const keys = countOf(counters, 'MANY_TO_MANY_KEYS');
  const counted: Omit<Finding, 'examples'>[] = [
    { kind: 'many-to-many', severity: 'warning', count: keys, message: message('manyToManyKeys', { count: keys }) },
    ...SIDES.flatMap((side) => {
      const { records, unmatched, keyless } = sides[side];
      const finding = (kind: Finding['kind'], id: 'shortRowCount' | 'oneSidedRows' | 'keylessRows', count: number) => ({
        kind,
        severity: kind === 'short-rows' ? ('warning' as const) : ('info' as const),
        side,
        count,
        message: message(id, { file: tables[side].name, count, records }),
      });
      return [
        finding('short-rows', 'shortRowCount', count(side, 'SHORT_ROWS')),
        finding('unmatched', 'oneSidedRows', unmatched - keyless),
        finding('keyless', 'keylessRows', keyless),
      ];
    }),
  ];
  return {
    rows,
    sides,
    blankRows: both((side) => reports[side].blankRows + count(side, 'BLANK_ROWS')),
    findings: [
      ...SIDES.flatMap((side) => reports[side].findings),
      ...counted.filter((finding) => finding.count > 0).map((finding) => ({ ...finding, examples: [] })),
    ],
  };
}
