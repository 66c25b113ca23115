import type { Join } from '../description';
import type { RunSummary } from '../run/run';
import { both, type Side } from '../sides';
import { filteredSide, strategyOf, type Strategy } from '../strategies/strategies';

/** The join that the code pane writes a program for. */
export interface Program {
  summary: Pick<RunSummary, 'tables' | 'keyColumns' | 'comparisons' | 'shared' | 'reducers' | 'sides'>;
  join: Join;
}

export type Pattern = Strategy | 'secondary-sort';

export const patternOf = ({ join }: Program): Pattern =>
  join.secondarySort && strategyOf(join) === 'reduce-side' ? 'secondary-sort' : strategyOf(join);

export const testedSide = ({ summary }: Program): Side => filteredSide(both((side) => summary.tables[side].bytes));

export const nullsMatch = ({ join }: Program): boolean => join.match?.includes('nulls') ?? false;
