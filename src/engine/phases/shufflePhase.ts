import { SIDES, type Both } from '../../join/sides';
import { partitionOf } from '../../kernel/sorting';
import { packTexts } from '../../kernel/texts';
import { rangeStarts, type Partitioning } from '../partition';
import { bytesIn, type SortedRun } from '../intermediate/runs';
import { firstWhere, runningTotals } from '../runtime/search';
import type { Segment } from '../intermediate/segment';
import type { ShuffleTask } from '../shuffle';
import { endOfRanges, slicesOf, type CutRun } from '../intermediate/slices';
import { ofBoth, total, type Stages } from './stages';
import { Tally } from '../intermediate/tally';
import { within, type OnDone } from '../runtime/task';
import type { Engine } from '../tasks';

export interface ShuffleInput {
  runs: SortedRun[];
  partitioning: Both<Partitioning>;
  reducers: number;
}

export interface Merged {
  segments: Segment[];
  tally: Tally;
  merges: Stages['merges'];
}

/** Runs of one side whose keys follow one another, so that a range has a slice of only one or two of them. */
type Chain = SortedRun[];

/** Brings the records of each key together, in several passes if there are too many runs for one. */
export async function shufflePhase(engine: Engine, input: ShuffleInput, onDone: OnDone): Promise<Merged> {
  const { fanIn } = engine.budget;
  const spilled = (runs: SortedRun[]) => total(runs, (run) => (engine.store.isSpilled(run.records) ? run.count : 0));
  const counts = { runs: 0, spilledRecords: spilled(input.runs) };
  let chains = input.runs.map((run): Chain => [run]);
  // Each pass that turns out to be needed takes half of the progress that is left.
  let done = 0;
  for (; chains.length > fanIn; done += (1 - done) / 2) {
    const batches = SIDES.flatMap((side) =>
      inBatches(
        chains.filter(([run]) => run!.side === side),
        fanIn,
      ),
    );
    const onPass = within(onDone, done, done + (1 - done) / 2);
    counts.runs += chains.length;
    chains = [];
    for (const [n, batch] of batches.entries()) {
      const onBatch = within(onPass, n / batches.length, (n + 1) / batches.length);
      const chain = await mergedChain(engine, { ...input, runs: batch.flat() }, onBatch);
      counts.spilledRecords += spilled(chain);
      chains.push(chain);
    }
  }

  const { segments, tally } = await mergeRanges(engine, { ...input, runs: chains.flat() }, within(onDone, done, 1));
  // A run that starts at a late key starts in the first spill file all the same.
  segments.reduceRight((first, segment) => (segment.firstFile = Math.min(first, segment.firstFile)), Infinity);
  const merges = { ...counts, runs: counts.runs + chains.length, spilledBytes: engine.store.spill.bytes };
  return { segments, tally, merges };
}

const inBatches = <T>(items: T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, n) => items.slice(n * size, (n + 1) * size));

/** Merges some runs of one side, and writes their records out again in that order. */
async function mergedChain(engine: Engine, input: ShuffleInput, onDone: OnDone): Promise<Chain> {
  const { side } = input.runs[0]!;
  const { segments } = await mergeRanges(engine, input, within(onDone, 0, 0.5));
  const tasks = segments.flatMap((segment) => {
    const { records, bytes } = segment;
    const step = Math.ceil(records[side] / Math.ceil(bytes[side] / engine.budget.splitBytes));
    return Array.from({ length: Math.ceil(records[side] / step) }, (_, n) => {
      return { segment, side, from: n * step, to: Math.min(records[side], (n + 1) * step) };
    });
  });
  const partitioning = input.partitioning[side];
  const write = (n: number) => engine.perform('mergeAhead', { ...tasks[n]!, partitioning, n });
  const chain: Chain = [];
  for await (const [run] of engine.inOrder(tasks.keys(), write)) await onDone(0.5 + chain.push(run) / tasks.length / 2);
  return chain;
}

async function mergeRanges(engine: Engine, { runs, partitioning, reducers }: ShuffleInput, onDone: OnDone) {
  const starts = rangeStarts(runs, reducers);
  const cuts = await cutRuns(engine, runs, starts, within(onDone, 0, 0.25));
  const [segments, tally] = [[] as Segment[], new Tally(reducers)];
  const allBytes = bytesIn(runs);
  let [groups, merged] = [0, 0];
  const merge = (task: ShuffleTask) => engine.perform('shuffle', { ...task, isSwept: !!partitioning.left.axes });
  for await (const [{ segment, counts }] of engine.inOrder(shuffleTasks(cuts, starts, reducers), merge)) {
    tally.add(segment, counts, groups);
    groups += segment.groups;
    segments.push(segment);
    merged += ofBoth(segment.bytes) + ofBoth(segment.keyBytes);
    await onDone(0.25 + (0.75 * merged) / allBytes);
  }
  return { segments, tally };
}

const RUNS_PER_CUT = 8;

async function cutRuns(engine: Engine, runs: SortedRun[], starts: string[], onDone: OnDone): Promise<CutRun[]> {
  const texts = starts.map((start) => packTexts([start], 'latin1'));
  const [stored, offsets] = [engine.store.put(Buffer.concat(texts)), runningTotals(texts.map(({ length }) => length))];
  const rangeOf = (key: string): number => firstWhere(0, starts.length, (range) => starts[range]! > key) - 1;
  async function cut(some: SortedRun[]): Promise<CutRun[]> {
    const firstRanges = some.map(({ samples }) => rangeOf(samples[0]!));
    const inside = some.map(({ keys, samples }, n) => {
      // A sample may be only the start of its key.
      return { keys, from: offsets[firstRanges[n]! + 1]!, to: offsets[rangeOf(`${samples.at(-1)}\xff`) + 1]! };
    });
    const bounds = await engine.perform('cutRuns', { starts: stored, runs: inside });
    return some.map((run, n) => ({ run, firstRange: firstRanges[n]!, bounds: bounds[n]! }));
  }
  const cuts: CutRun[] = [];
  for await (const [some] of engine.inOrder(inBatches(runs, RUNS_PER_CUT), cut))
    await onDone(cuts.push(...some) / runs.length);
  return cuts;
}

/** One for each range that has any records. Only the runs that may reach a range are looked at. */
function* shuffleTasks(cuts: CutRun[], starts: string[], reducers: number): Generator<ShuffleTask> {
  const byFirstRange = new Map<number, number[]>(cuts.map(({ firstRange }) => [firstRange, []]));
  cuts.forEach(({ firstRange }, n) => byFirstRange.get(firstRange)!.push(n));
  let [places, open] = [[] as number[], [] as CutRun[]];
  for (const [range, start] of starts.entries()) {
    const starting = byFirstRange.get(range);
    if (starting) {
      places = [...places.filter((n) => endOfRanges(cuts[n]!) > range), ...starting].sort((a, b) => a - b);
      open = places.map((n) => cuts[n]!);
    }
    const slices = slicesOf(open, range);
    const partition = Math.min(partitionOf(start), reducers);
    if (slices.firstRows.length > 0) yield { partition, keyless: partition === reducers, slices };
  }
}
