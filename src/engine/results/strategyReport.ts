// A run's stages as the panel shows them, with the way that some of its records took.
import { isMatched, rowCount, RULES, type JoinType } from '../../join/joinTypes';
import type { GroupDetail } from '../../join/run/run';
import { both, opposite, type Side } from '../../join/sides';
import { filterBitsOf, type Strategy } from '../../join/strategies/strategies';
import {
  DRAWN_BITS,
  type FilterReport,
  type GroupTrace,
  type RecordTrace,
  type StrategyReport,
  type TaskLoad,
} from '../../join/strategies/strategyReport';
import { partName } from '../../tables/output/outputFile';
import { rowsIn, type Volume } from '../intermediate/segment';
import { mapperOf, ofBoth, total, type Stages } from '../phases/stages';
import type { Account } from './joined';

/** All that is needed of a run, which may since have been closed. */
export type Measured = Pick<Account, 'stages' | 'counters'>;

type Filter = NonNullable<Stages['filter']>;

const isSet = ({ bytes }: Filter, bit: number): boolean => (bytes[bit >> 3]! & (1 << (bit & 7))) !== 0;

export function strategyReport(
  strategy: Strategy,
  type: JoinType,
  { stages, counters }: Measured,
  groups: GroupDetail[],
): StrategyReport {
  const { held, filter, hotKeys } = stages;
  const rule = RULES[type];
  const madeOf = (volume: Volume): Pick<TaskLoad, 'rows' | 'unmatched'> => ({
    rows: rowsIn(volume, rule),
    unmatched: { left: volume.leftOnly, right: volume.rightOnly },
  });
  const mappers = stages.mappers.map(({ side, firstRow, records, bytes, sent, volume }, n) => ({
    side,
    firstRow,
    records: both((of) => (of === side ? records : 0)),
    bytes: both((of) => (of === side ? bytes : 0)),
    copies: both((of) => (of === held?.side ? held.records : 0)),
    sent: sent.records,
    ...madeOf(volume),
    part: held || (filter?.side === side && rule.unmatched[side]) ? partName('m', n) : undefined,
  }));
  const reducers = stages.reducers.map(({ records, bytes, copies, volume }, n) => {
    return { records, bytes, copies, ...madeOf(volume), part: partName('r', n) };
  });
  const tasks = [...mappers, ...reducers];
  return {
    strategy,
    type,
    counters: { ...counters, REDUCE_OUTPUT_RECORDS: total(reducers, ({ rows }) => rows) },
    mappers,
    reducers,
    shuffled: { records: counters.REDUCE_INPUT_RECORDS, bytes: counters.REDUCE_SHUFFLE_BYTES },
    copiedRecords: total(tasks, ({ copies }) => ofBoth(copies)),
    heldBytes: held?.bytes ?? filter?.bytes.length ?? total(hotKeys ?? [], ({ key = '' }) => Buffer.byteLength(key)),
    held: held && { side: held.side, records: held.records },
    filter: filter && filterReport(filter, stages),
    hotKeys,
    trace: groups.map((group) => traceOf(group, type, stages)),
  };
}

function filterReport(filter: Filter, { mappers, reducers }: Stages): FilterReport {
  const { side, bits, hashes, bytes } = filter;
  const alone = ({ volume }: { volume: Volume }): number => volume[`${side}Only`];
  let bitsSet = 0;
  for (let at = 0; at < bytes.length; at++) for (let byte = bytes[at]!; byte > 0; byte &= byte - 1) bitsSet++;
  const pattern =
    bits > DRAWN_BITS ? undefined : Array.from({ length: bits }, (_, bit) => Number(isSet(filter, bit))).join('');
  return {
    side,
    bits,
    hashes,
    bitsSet,
    pattern,
    ruledOut: total(mappers, alone),
    falsePositives: total(reducers, alone),
  };
}

function traceOf(group: GroupDetail, type: JoinType, { mappers, held, filter, hotKeys }: Stages): GroupTrace {
  const { key, keyless } = group;
  const rule = RULES[type];
  const matched = isMatched(group);
  const hot = hotKeys?.find((one) => one.key === key);
  const bits =
    filter && !keyless
      ? filterBitsOf(group.hash, filter).map((bit) => ({ bit, isSet: isSet(filter, bit) }))
      : undefined;
  const hasRows = (side: Side): boolean =>
    matched ? rowCount(rule, group) > 0 && (rule.matched === 'pairs' || side === 'left') : rule.unmatched[side];

  /** For the nth of the group's records of one side. */
  function wayOf(side: Side, n: number, mapper: number): Omit<RecordTrace, 'row'> {
    const byMapper = { mapper, reducers: [], parts: [partName('m', mapper)] };
    const via = (reducers: number[], writers = reducers) => ({
      mapper,
      reducers,
      parts: writers.map((r) => partName('r', r)),
    });
    const others = matched ? group.records[opposite(side)].map(({ row }) => row) : [];
    if (held?.side === side) {
      const finders = others.map((row) => partName('m', mapperOf(mappers, opposite(side), row)));
      return { reducers: [], parts: [...new Set(finders)] };
    }
    if (held) return { ...byMapper, partners: others };
    if (filter?.side === side) {
      if (!bits?.every((bit) => bit.isSet)) return { ...byMapper, filter: 'ruled out' };
      return { ...via([group.reducer]), filter: matched ? 'passed' : 'false positive' };
    }
    if (!hot) return { ...via([group.reducer]), filter: bits && 'set' };
    if (hot.copied === side) return via(hot.reducers, rule.matched === 'pairs' ? hot.reducers : [group.reducer]);
    return { ...via([hot.reducers[n % hot.salts]!]), salt: n % hot.salts };
  }

  const records = both((side) =>
    group.records[side].map(({ row }, n) => {
      const way = wayOf(side, group.from[side] + n, mapperOf(mappers, side, row));
      return { row, ...way, parts: hasRows(side) ? way.parts : [] };
    }),
  );
  return { key, bits, records };
}
