// What threads do in a Bloom-filtered join.
import type { FilterShape } from '../../join/strategies/strategies';
import type { Keys, Records } from '../../kernel/exports';
import { Kernel } from '../../kernel/kernel';
import { openSplit } from '../../tables/formats/splitReaders';
import { buffered } from '../intermediate/intake';
import { storePiles, type Pile } from '../intermediate/piles';
import { bytesIn, sortBufferBytes, storeRun } from '../intermediate/runs';
import { emptyVolume } from '../intermediate/segment';
import { noStrays, noteStrays, type Strays } from '../intermediate/strays';
import type { MapOutput, MapTask } from '../map';
import { partitionedKeys } from '../partition';
import { resident, type Cached } from '../runtime/resident';
import type { Extent } from '../runtime/portions';
import type { Tools } from '../runtime/tools';

/** In whole words. */
export const filterBytes = ({ bits }: FilterShape): number => 4 * Math.ceil(bits / 32);

/** The filter of some sorted runs' keys. */
export function buildFilter({ kernel, store }: Tools, { shape, runs }: { shape: FilterShape; runs: Extent[] }) {
  const { exports } = kernel;
  const filter = kernel.make(filterBytes(shape), (target) => target.fill(0));
  const keys = exports.newBytes(0);
  for (const run of runs) {
    exports.clear(keys);
    store.read(run, kernel.extend(keys, run.length));
    exports.setBits(filter, shape.bits, shape.hashes, keys);
  }
  return kernel.numbers(filter).slice();
}

export interface FilteredTask extends MapTask {
  filter: Cached & FilterShape & { stored: Extent };
  /** The join type has rows for records without a partner. */
  keepsRuledOut: boolean;
}

export interface FilteredOutput extends MapOutput {
  strays: Strays;
  ruledOut: (Pile & { mapper: number })[];
}

/** A mapper that sends into the shuffle only the records that pass the filter. */
export async function mapFiltered({ store, budget }: Tools, task: FilteredTask): Promise<FilteredOutput> {
  const { side, partitioning } = task;
  const { stored, bits, hashes } = task.filter;
  const { kernel, filter } = resident(store, task.filter, () => {
    const own = Kernel.take();
    return { kernel: own, filter: own.make(stored.length, (to) => store.read(stored, to)) };
  });
  const tools = { kernel, store, budget };
  const batches = await openSplit(task.split);
  const output: Omit<FilteredOutput, 'notes'> = { runs: [], intakes: [], strays: noStrays(), ruledOut: [] };

  for (const loaded of buffered(kernel, batches, task, sortBufferBytes(budget))) {
    const { records, firstRow, intake } = loaded;
    const sieved = kernel.exports.sieve(filter, bits, hashes, records, partitionedKeys(kernel, records, partitioning));
    const [verdicts, passed, keys, ruledOut] = kernel.fields(sieved, 4);
    const count = noteStrays(output.strays, kernel, loaded, verdicts!, partitioning.keying);
    intake.volume = { ...emptyVolume(), [`${side}Only`]: count };
    output.intakes.push(intake);
    if (count < intake.records) {
      const run = { ...storeRun(tools, passed as Records, keys as Keys, task.n + output.runs.length), side, firstRow };
      output.runs.push(run);
      intake.sent = { records: run.count, bytes: bytesIn([run]) };
    }
    for (const pile of task.keepsRuledOut ? storePiles(tools, ruledOut as Records, count, 1) : []) {
      output.ruledOut.push({ ...pile, firstRow, mapper: intake.mapper });
    }
  }
  return { ...output, notes: batches.notes };
}
