import type { TableInfo } from '../../join/inputs/preview';
import { both, type Both, type Side } from '../../join/sides';
import type { FilterShape } from '../../join/strategies/strategies';
import type { HotKey } from '../../join/strategies/strategyReport';
import { addVolume, emptyVolume, type Reducible, type Volume } from '../intermediate/segment';
import { firstWhere } from '../runtime/search';

/** Records know their places only within their split, so this is where that stands in its input. */
export interface SplitPlace {
  rowsBefore: number;
  linesBefore: number;
  part?: string;
}

/** Where a record stands in its file. Its line counts from its split's start, and is 0 where the source has none. */
export function placeOf(splits: SplitPlace[], row: number, line: number): { line?: number; part?: string } {
  const { linesBefore, part } = splits[firstWhere(0, splits.length, (n) => splits[n]!.rowsBefore > row) - 1]!;
  return { line: line === 0 ? undefined : linesBefore + line, part };
}

export interface MapperReport {
  side: Side;
  firstRow: number;
  /** What it took in, and what it sent into the shuffle. */
  records: number;
  bytes: number;
  sent: { records: number; bytes: number };
  /** What it can make rows of by itself. */
  volume: Volume;
}

export function mapperOf(mappers: MapperReport[], side: Side, row: number): number {
  const isLater = (task: MapperReport): boolean => (task.side === side ? task.firstRow > row : side === 'left');
  return firstWhere(0, mappers.length, (n) => isLater(mappers[n]!)) - 1;
}

export interface ReducerReport {
  records: Both<number>;
  bytes: Both<number>;
  /** Those of its records that a reducer with a lower salt has too. */
  copies: Both<number>;
  groups: number;
  volume: Volume;
}

/** The side that every mapper of a map-side join holds. */
export interface Held {
  side: Side;
  records: number;
  /** Of its hash table. */
  bytes: number;
}

/** What each stage did. */
export interface Stages {
  /** The left ones and then the right ones, each in input order. */
  mappers: MapperReport[];
  reducers: ReducerReport[];
  /** `runs` went into a merge. A record is spilled once by its mapper, and again by each pass before the last. */
  merges: { runs: number; spilledRecords: number; spilledBytes: number };
  held?: Held;
  filter?: FilterShape & { side: Side; bytes: Uint8Array };
  hotKeys?: HotKey[];
}

export const total = <Item>(items: Item[], count: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + count(item), 0);

export const ofBoth = ({ left, right }: Both<number>): number => left + right;

export function reducerReport(segments: Reducible[]): ReducerReport {
  return {
    records: both((side) => total(segments, ({ records }) => records[side])),
    bytes: both((side) => total(segments, ({ bytes, keyBytes }) => bytes[side] + keyBytes[side])),
    copies: both((side) => total(segments, ({ records, copied }) => (copied === side ? records[side] : 0))),
    groups: total(segments, ({ groups, omitted = [] }) => groups - omitted.length),
    volume: segments.reduce((sum, { volume }) => addVolume(sum, volume), emptyVolume()),
  };
}

/** What each task took in. */
export const tasksOf = ({ mappers, reducers }: Stages) => [
  ...mappers.map(({ side, records, bytes }) => ({ kind: 'mapper' as const, side, records, bytes })),
  ...reducers.map(({ records, bytes }) => ({
    kind: 'reducer' as const,
    records: ofBoth(records),
    bytes: ofBoth(bytes),
  })),
];

/** The same as Hadoop's counters, under its names. */
export function countersOf({ mappers, reducers, merges }: Stages, tables: Both<TableInfo>) {
  const shuffled = {
    records: total(reducers, ({ records }) => ofBoth(records)),
    bytes: total(reducers, ({ bytes }) => ofBoth(bytes)),
  };
  return {
    TOTAL_LAUNCHED_MAPS: mappers.length,
    TOTAL_LAUNCHED_REDUCES: reducers.length,
    BYTES_READ: tables.left.bytes + tables.right.bytes,
    MAP_INPUT_RECORDS: total(mappers, ({ records }) => records),
    MAP_OUTPUT_RECORDS: shuffled.records,
    MAP_OUTPUT_MATERIALIZED_BYTES: total(mappers, ({ sent }) => sent.bytes),
    SPILLED_RECORDS: merges.spilledRecords,
    FILE_BYTES_WRITTEN: merges.spilledBytes,
    MERGED_MAP_OUTPUTS: merges.runs,
    REDUCE_SHUFFLE_BYTES: shuffled.bytes,
    REDUCE_INPUT_GROUPS: total(reducers, ({ groups }) => groups),
    REDUCE_INPUT_RECORDS: shuffled.records,
  };
}

export type Counters = ReturnType<typeof countersOf>;
