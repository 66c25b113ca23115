import type { Plan } from './plan';
import { firstWhere } from './search';
import type { Segment } from './segment';
import { MOST_RUNS, type KeyRange } from './sorting/merge';
import { bytesIn, largestBlock, type SortedRun } from './sorting/sortedRun';
import { KEYLESS } from './sorting/sortKey';
import type { Workspace } from './workspace';

/** Two ranges share a block of each run where they meet. With this many blocks a run in each, little is read twice. */
const BLOCKS_PER_RUN = 16;

export interface Merged {
  segments: Segment[];
  /** The runs that went into any merge, and the records that the merges before the last spilled. */
  mergedRuns: number;
  spilledRecords: number;
}

/** Merges sorted runs, so that records with one key end up side by side. */
export async function shuffle(
  workspace: Workspace,
  sorted: SortedRun[],
  reducers: number,
  onDone: (share: number) => Promise<void>,
): Promise<Merged> {
  const result: Merged = { segments: [], mergedRuns: 0, spilledRecords: 0 };
  const bytes = bytesIn(sorted);
  // Each pass that turns out to be needed takes half of the progress that is left.
  let [done, share] = [0, 1];
  async function* eachRange<Answer>(runs: SortedRun[], work: (range: KeyRange) => Promise<Answer>) {
    const ranges = keyRanges(runs);
    const step = (share * bytesIn(runs)) / bytes / ranges.length;
    for await (const [answer] of workspace.inOrder(ranges, work)) {
      yield answer;
      await onDone((done += step));
    }
    result.mergedRuns += runs.length;
  }

  async function merged(runs: SortedRun[]): Promise<SortedRun> {
    const parts: SortedRun[] = [];
    for await (const part of eachRange(runs, (range) => workspace.perform('merge', range))) parts.push(part);
    const spilledRecords = parts.reduce((sum, part) => sum + part.spilledRecords, 0);
    result.spilledRecords += spilledRecords;
    return {
      side: runs[0]!.side,
      firstRow: 0,
      addresses: parts.flatMap(({ addresses }) => addresses),
      lengths: parts.flatMap(({ lengths }) => lengths),
      firstKeys: parts.flatMap(({ firstKeys }) => firstKeys),
      spilledRecords,
    };
  }

  let runs = sorted;
  for (let batches; (batches = nextPass(runs, workspace.plan)).length < runs.length;) {
    share = (1 - done) / 2;
    runs = [];
    for (const batch of batches) runs.push(batch.length > 1 ? await merged(batch) : batch[0]!);
  }
  share = 1 - done;
  for await (const segments of eachRange(runs, (range) => workspace.perform('group', { ...range, reducers })))
    result.segments.push(...segments);
  // A run that starts at a late key starts in the first spill file all the same.
  let firstFile = Infinity;
  for (const segment of result.segments.toReversed())
    segment.firstFile = firstFile = Math.min(firstFile, segment.firstFile);
  return result;
}

/**
 * A merge holds a block of each run, and those must fit in its room. Until they do, neighbouring runs
 * of one side are put in batches to be merged first. The runs after that point are left as they are.
 */
function nextPass(runs: SortedRun[], { mergeBytes, blockBytes }: Plan): SortedRun[][] {
  const needs = runs.map((run) => Math.max(largestBlock(run), blockBytes, mergeBytes / MOST_RUNS));
  let excess = needs.reduce((sum, need) => sum + need, 0) - mergeBytes;
  const batches: SortedRun[][] = [];
  let [held, largest] = [0, 0];
  for (const [index, run] of runs.entries()) {
    const need = needs[index]!;
    const batch = batches.at(-1);
    if (excess > 0 && batch?.[0]?.side === run.side && (batch.length < 2 || held + need <= mergeBytes)) {
      batch.push(run);
      excess -= Math.min(need, largest);
      [held, largest] = [held + need, Math.max(need, largest)];
    } else {
      batches.push([run]);
      held = largest = need;
    }
  }
  return batches;
}

/** Cuts the keys into ranges of about equal size, which threads can merge apart. A key is never cut in two. */
function keyRanges(runs: SortedRun[]): KeyRange[] {
  // Runs of like data have like keys in like places, so each is sampled from another offset.
  const samples = runs
    .flatMap(({ firstKeys }, run) => firstKeys.filter((_, block) => (block + run) % BLOCKS_PER_RUN === 1))
    .sort();
  const step = Math.max(runs.length, 8);
  // A merge skips the prefix that its range's bounds share, so the outer ranges are kept close to their keys too.
  const least = runs
    .map(({ firstKeys }) => firstKeys[0]!)
    .sort()
    .slice(0, 1);
  const greatest = runs
    .flatMap(({ firstKeys }) => firstKeys.findLast((key) => key.charCodeAt(0) !== KEYLESS) ?? [])
    .sort()
    .slice(-1);
  const starts = [
    ...new Set([...least, ...samples.filter((_, index) => index % step === step - 1), ...greatest]),
  ].sort();
  return starts.map((from, index) => {
    const to = starts[index + 1];
    const blocks = runs.map(({ side, firstRow, addresses, lengths, firstKeys }) => {
      const reaching = (key: string): number => firstWhere(0, firstKeys.length, (block) => firstKeys[block]! >= key);
      const [start, end] = [Math.max(0, reaching(from) - 1), to === undefined ? undefined : reaching(to)];
      return { side, firstRow, addresses: addresses.slice(start, end), lengths: lengths.slice(start, end) };
    });
    return { from, to, runs: blocks, along: (index + 1) / starts.length };
  });
}
