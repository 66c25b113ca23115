import type { Counted } from '../findings/counted';
import type { Mapped } from './mapInputs';
import type { Merged } from './shuffle';
import { bytesIn } from './sorting/sortedRun';
import type { Store } from './store';

/** Hadoop's counters, under its names, as they stand when the shuffle is over. */
export function countersOf(
  { tables, groups, tally }: Counted,
  { mappers, runs }: Mapped,
  merged: Merged,
  store: Store,
) {
  const records = tally.sides.left.records + tally.sides.right.records;
  const bytes = bytesIn(runs);
  return {
    TOTAL_LAUNCHED_MAPS: mappers.length,
    TOTAL_LAUNCHED_REDUCES: groups.reducers,
    BYTES_READ: tables.left.bytes + tables.right.bytes,
    MAP_INPUT_RECORDS: records,
    MAP_OUTPUT_RECORDS: records,
    MAP_OUTPUT_MATERIALIZED_BYTES: bytes,
    SPILLED_RECORDS: runs.reduce((sum, run) => sum + run.spilledRecords, merged.spilledRecords),
    FILE_BYTES_WRITTEN: store.spill.bytes,
    MERGED_MAP_OUTPUTS: merged.mergedRuns,
    REDUCE_SHUFFLE_BYTES: bytes,
    REDUCE_INPUT_GROUPS: groups.count,
    REDUCE_INPUT_RECORDS: records,
  };
}

export type Counters = ReturnType<typeof countersOf>;
