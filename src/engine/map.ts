// Map: each mapper reads one split of one input, and leaves its records sorted by partition and key.
import { openSplit } from '../tables/formats/splitReaders';
import { buffered, type SplitOutcome, type SplitTask } from './intermediate/intake';
import { bytesIn, sortBufferBytes, storeRun, type SortedRun } from './intermediate/runs';
import { partitionedKeys, type Partitioning } from './partition';
import type { Tools } from './runtime/tools';

export interface MapTask extends SplitTask {
  partitioning: Partitioning;
}

export interface MapOutput extends SplitOutcome {
  /** One for each time that the sort buffer filled. Their rows count from the split's first. */
  runs: SortedRun[];
}

export async function map(tools: Tools, task: MapTask): Promise<MapOutput> {
  const { kernel, budget } = tools;
  const batches = await openSplit(task.split);
  const { runs, intakes }: Omit<MapOutput, 'notes'> = { runs: [], intakes: [] };
  for (const { records, firstRow, intake } of buffered(kernel, batches, task, sortBufferBytes(budget))) {
    const keys = partitionedKeys(kernel, records, task.partitioning);
    const run = { ...storeRun(tools, records, keys, task.n + runs.length), side: task.side, firstRow };
    runs.push(run);
    intakes.push({ ...intake, sent: { records: run.count, bytes: bytesIn([run]) } });
  }
  return { runs, intakes, notes: batches.notes };
}
