// The Bloom-filtered join. The smaller input is mapped first, and its keys make a filter. A record of the larger one
// that the filter rules out has no partner for certain, so it never crosses the shuffle. The rest is reduce-side.
import { RULES } from '../../join/joinTypes';
import { JoinError } from '../../join/problem';
import { both, opposite, SIDES, type Both } from '../../join/sides';
import { filteredSide, filterShape, type FilterShape } from '../../join/strategies/strategies';
import { message } from '../../messages';
import { partName } from '../../tables/output/outputFile';
import type { Table } from '../../tables/table';
import type { SplitTask } from '../intermediate/intake';
import { groupOf } from '../intermediate/piles';
import type { SortedRun } from '../intermediate/runs';
import { addStrays, noStrays } from '../intermediate/strays';
import { eachSplit, InputPass } from '../phases/inputPass';
import { mapPhase } from '../phases/mapPhase';
import type { Joined } from '../results/joined';
import { ListedGroups } from '../results/listedGroups';
import { reduced, reducerShares, type Share } from '../results/reduced';
import { threadsHolding } from '../runtime/budget';
import { newCached } from '../runtime/resident';
import { within, type OnDone, type Task } from '../runtime/task';
import type { Engine } from '../tasks';
import { accountOf, prepare, type StrategySettings } from './job';
import { shuffleRuns } from './reduceSide';
import { filterBytes, type FilteredOutput, type FilteredTask } from '../tasks/filter';

export async function bloom(engine: Engine, sources: Both<Table>, job: StrategySettings, task: Task): Promise<Joined> {
  const { reducers } = job;
  const mostBits = 8 * Math.floor(engine.budget.heldBytes / FILTERS_AT_ONCE);
  if ((job.bloomBits ?? 0) > mostBits) throw new JoinError(message('filterTooLarge', { mostBits }));
  const { heading, inputs, onMapped } = await prepare(engine, sources, job, task);
  const passes = both((side) => new InputPass(engine, inputs[side]));
  const tested = filteredSide(both((side) => sources[side].info.bytes));
  const smaller = opposite(tested);
  const firstShare = sources[smaller].info.bytes / Math.max(1, heading.bytes);

  const smallerRuns = await mapPhase(engine, [passes[smaller]], reducers, within(onMapped, 0, firstShare));
  const { records } = passes[smaller];
  const shape = filterShape(records, Math.min(mostBits, filterShape(records, job.bloomBits).bits));
  const bytes = await filterOf(engine, smallerRuns, shape);

  const filter = { ...newCached(), ...shape, stored: engine.store.put(bytes) };
  const keepsRuledOut = RULES[job.type].unmatched[tested];
  const form = { filter, keepsRuledOut, partitioning: { keying: inputs[tested].keying, reducers } };
  const sieved = await mapThrough(engine, passes[tested], form, within(onMapped, firstShare, 1));

  const runs = SIDES.flatMap((side) => (side === tested ? sieved.runs : smallerRuns));
  const { groups: shuffled, tally, stages } = await shuffleRuns(engine, passes, runs, reducers, task);
  const groups = new ListedGroups(shuffled.count, shuffled);
  groups.addStrays(tally, tested, sieved.strays, passes[tested].splits);

  // A mapper writes the rows of its ruled-out records itself, if the type has any.
  const firstMapper = tested === 'left' ? 0 : passes.left.mappers.length;
  const own = passes[tested].mappers.map((_, n): Share => [partName('m', firstMapper + n), []]);
  for (const pile of sieved.ruledOut) {
    const piles = both((side) => (side === tested ? [pile] : []));
    own[pile.mapper]![1].push(groupOf(engine.store, piles, true));
  }
  const shares = [...(keepsRuledOut ? own : []), ...reducerShares(shuffled.byReducer)];
  const account = accountOf(heading, passes, { ...stages, filter: { ...shape, side: tested, bytes } });
  const { tables } = account;
  return {
    ...heading,
    tables,
    ...reduced(engine, shares, tally),
    account: async () => ({ ...account, groups, tally }),
  };
}

/** A thread's own filter, the one that it hands over, their union, and that as it is stored. */
const FILTERS_AT_ONCE = 4;

/** Each thread makes a filter of some of the runs. Their union is the filter of all. */
async function filterOf(engine: Engine, runs: SortedRun[], shape: FilterShape): Promise<Uint8Array> {
  const words = new Uint32Array(filterBytes(shape) / 4);
  const threads = threadsHolding(engine.budget, FILTERS_AT_ONCE * words.byteLength);
  await Promise.all(
    Array.from({ length: threads }, async (_, thread) => {
      const own = runs.filter((_, n) => n % threads === thread).map(({ keys }) => keys);
      const some = await engine.perform('buildFilter', { shape, runs: own });
      for (let at = 0; at < words.length; at++) words[at]! |= some[at]!;
    }),
  );
  return new Uint8Array(words.buffer);
}

async function mapThrough(engine: Engine, pass: InputPass, form: Omit<FilteredTask, keyof SplitTask>, onDone: OnDone) {
  const threads = threadsHolding(engine.budget, 2 * form.filter.stored.length);
  const map = (task: SplitTask) => engine.perform('mapFiltered', { ...task, ...form }, threads);
  const all: Pick<FilteredOutput, 'runs' | 'ruledOut' | 'strays'> = { runs: [], ruledOut: [], strays: noStrays() };
  for await (const { runs, ruledOut, strays, place } of eachSplit(engine, [pass], map, onDone)) {
    for (const run of runs) all.runs.push({ ...run, firstRow: place.rowsBefore + run.firstRow });
    for (const pile of ruledOut) all.ruledOut.push({ ...pile, firstRow: place.rowsBefore + pile.firstRow });
    addStrays(all.strays, strays, place.rowsBefore);
  }
  return all;
}
