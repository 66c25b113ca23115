// Rows that are filtered by text or sorted by a column. Paging and saving take them from the same merge.
import { resultColumns } from '../../../join/columns/columns';
import { onlyRows, rowCount, type Rule } from '../../../join/joinTypes';
import type { Cell, Key } from '../../../join/keys/keys';
import { LIMITS } from '../../../join/limits';
import { JoinError } from '../../../join/problem';
import { ruleOf, sortColumnOf } from '../../../join/run/rowView';
import type { RowQuery } from '../../../join/run/run';
import { wantedBy } from '../../../join/run/search';
import { packLayouts } from '../../../kernel/rows';
import { message } from '../../../messages';
import type { Entry, EntryRun } from '../../intermediate/entries';
import { layoutsOf } from '../../intermediate/layouts';
import { rowsIn } from '../../intermediate/segment';
import { stretches } from '../../phases/reducePhase';
import { runningTotals } from '../../runtime/search';
import { checkpoint, type OnDone, type Task } from '../../runtime/task';
import type { SiftTask } from '../../tasks/browse';
import type { Shuffled } from '../shuffled';
import { mergeRuns, placesOf } from './mergeRuns';
import { pagedStretches, rowsBeforeInSegment, rowsOfGroups, type RowIndex } from './rowIndex';

/** A stretch of rows, with the index of its segment. */
type Stretch = SiftTask & { segmentIndex: number };

export async function siftedIndex(run: Shuffled, query: RowQuery, task: Task): Promise<RowIndex> {
  const { groups } = run;
  const all = stretchesFor(run, query, false);
  const unsifted = pagedStretches(
    all.map(({ from, to }) => to - from),
    function* (stretch, skip) {
      const { rule, from, segmentIndex } = all[stretch]!;
      const [start, end] = groups.firstGroups.slice(segmentIndex, segmentIndex + 2);
      yield* rowsOfGroups(groups, rule, start!, end!, from + skip);
    },
  );
  const places = await placesOf(sifted(run, query, all, task), unsifted.total);
  return {
    total: places.length,
    page: ({ offset, limit }) =>
      [...places.subarray(offset, offset + limit)].flatMap((place) => unsifted.page({ offset: place, limit: 1 })),
  };
}

/** The same rows in the same order, whole. Sifting is the first half of its progress, and `count` rows the second. */
export async function* siftedCells(run: Shuffled, query: RowQuery, count: number, task: Task) {
  const report = (share: number) => checkpoint(task, 'reduce', share, run.counters.REDUCE_SHUFFLE_BYTES);
  const all = stretchesFor(run, query, true);
  let done = 0;
  for await (const entries of sifted(run, query, all, task, (share) => report(share / 2))) {
    yield entries.map(([, , , cells]) => JSON.parse(cells!) as Cell[]);
    await report(0.5 + (done += entries.length) / count / 2);
  }
}

function sifted(
  { workspace }: Shuffled,
  query: RowQuery,
  all: Stretch[],
  task: Task,
  onDone?: OnDone,
): AsyncGenerator<Entry[]> {
  const sift = (stretch: SiftTask) => workspace.perform('siftRows', stretch);
  async function* runs(): AsyncGenerator<EntryRun> {
    let done = 0;
    for await (const [first, stretch] of workspace.inOrder(all, sift)) {
      const restFrom = (from: number) => ({ ...stretch, from, firstPlace: stretch.firstPlace + from - stretch.from });
      // Rows that are larger than was thought take more than one turn.
      for (let part = first; ; part = await sift(restFrom(part.next))) {
        yield part.run;
        if (part.next === stretch.to) break;
      }
      await onDone?.(++done / all.length);
    }
  }
  return mergeRuns(workspace.budget, runs(), task, query.sort?.descending);
}

/** The rows to look through. A row's place is counted through all the stretches. */
function stretchesFor(run: Shuffled, query: RowQuery, withCells: boolean): Stretch[] {
  const { groups, workspace } = run;
  const columns = resultColumns(run, query);
  const form = { layouts: packLayouts(layoutsOf(columns)), spelling: 'batch' } as const;
  const column = sortColumnOf(columns, query);
  const sort = column === undefined ? undefined : { column, descending: query.sort?.descending };
  const spans = partsOf(query).flatMap(({ rule, firstTie }) =>
    spansOf(run, rule, query.key).map((span) => ({ ...span, rule, firstTie })),
  );
  const rows = spans.reduce((sum, { from, to }) => sum + to - from, 0);
  if (rows > LIMITS.siftedRows)
    throw new JoinError(message('tooManyToSift', { rows, limit: LIMITS.siftedRows }), { usage: true });

  const all = spans.flatMap(({ segmentIndex, rule, firstTie, from, to }) =>
    stretches(workspace, [groups.segments[segmentIndex]!], { ...form, rule })
      .map((one) => ({ ...one, segmentIndex, firstTie, from: Math.max(from, one.from), to: Math.min(to, one.to) }))
      .filter((one) => one.from < one.to),
  );
  const firstPlaces = runningTotals(all.map(({ from, to }) => to - from));
  return all.map((one, n) => ({ ...one, firstPlace: firstPlaces[n]!, wanted: wantedBy(query.text), sort, withCells }));
}

/** In input order, the rows that have only a right record come after all the others. One group is in both orders at once. */
function partsOf(query: RowQuery): { rule: Rule; firstTie?: number }[] {
  const rule = ruleOf(query);
  if (query.order === 'key' || query.key !== undefined) return [{ rule }];
  return [
    { rule: { ...rule, unmatched: { ...rule.unmatched, right: false } }, firstTie: 0 },
    { rule: onlyRows('rightOnly', rule), firstTie: LIMITS.records },
  ];
}

/** Which of each segment's rows count: all, or those of one group. */
function spansOf({ groups }: Shuffled, rule: Rule, key?: Key): { segmentIndex: number; from: number; to: number }[] {
  if (key === undefined)
    return groups.segments.map(({ volume }, segmentIndex) => ({ segmentIndex, from: 0, to: rowsIn(volume, rule) }));
  const group = groups.find(key);
  if (group === undefined) return [];
  const from = rowsBeforeInSegment(groups, rule, group);
  return [{ segmentIndex: groups.segmentOf(group), from, to: from + rowCount(rule, groups.size(group)) }];
}
