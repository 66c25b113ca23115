import { SIDES } from '../../../src/join/sides';
import { RUN_GAP } from '../../scenes/flow/columns';
import type { FlowLayout } from '../../scenes/flow/layout';
import type { Split, Traveller } from '../../scenes/flow/splits';
import type { Rect } from '../../timeline/scene';

/** What one mapper has for one reducer, sorted by key. */
export interface SortedRun {
  split: Split;
  reducer: number;
  travellers: Traveller[];
  /** Its nth record on the mapper's disk, and in the reducer that has fetched it. */
  spilled(n: number): Rect;
  fetched(n: number): Rect;
}

export function sortedRuns({ files, reducers }: FlowLayout): SortedRun[] {
  const below = (rect: Rect, runs: number): Rect => ({ ...rect, y: rect.y + runs * RUN_GAP });
  const arrived = reducers.map(() => ({ records: 0, runs: 0 }));
  return SIDES.flatMap((side) => files[side].splits).flatMap((split) => {
    // The groups are numbered by reducer and then by key, which is the mapper's own order.
    // A record that is bound for no reducer is in no run.
    const sorted = split.travellers
      .filter(({ group }) => group.reducer in reducers)
      .sort((a, b) => a.group.index - b.group.index || (a.record.along?.turn ?? 0) - (b.record.along?.turn ?? 0));
    return [...new Set(sorted.map(({ group }) => group.reducer))].map((reducer, nth): SortedRun => {
      const travellers = sorted.filter(({ group }) => group.reducer === reducer);
      const first = sorted.indexOf(travellers[0]!);
      const { records, runs } = arrived[reducer]!;
      arrived[reducer] = { records: records + travellers.length, runs: runs + 1 };
      return {
        split,
        reducer,
        travellers,
        spilled: (n) => below(split.slot('map', first + n), nth),
        fetched: (n) => below(reducers[reducer]!.slot(records + n), runs),
      };
    });
  });
}
