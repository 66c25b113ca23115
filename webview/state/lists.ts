import { sortColumnOf } from '../../src/join/run/rowView';
import type { ResultColumn } from '../../src/join/columns/columns';
import type { RowView, RunSummary } from '../../src/join/run/run';

/** Where the user left a list. */
export interface ListPlace {
  /** Which list: another search, filter or order starts at its top. */
  id: string;
  top: number;
  left: number;
  selected: number;
}

/** A sort ends when its column is left out or renamed, and a diff's filter when its column has no changes. */
export function viewInForce(
  view: RowView,
  { columns, summary }: { columns: ResultColumn[]; summary: RunSummary },
): RowView {
  const { sort, changedIn } = view;
  return {
    ...view,
    sort: sortColumnOf(columns, view) === undefined ? undefined : sort,
    changedIn: changedIn !== undefined && summary.changes?.perColumn[changedIn] ? changedIn : undefined,
  };
}

/** A column's heading sorts up, then down, and then not at all. */
export function nextSort({ sort }: RowView, column: string): RowView['sort'] {
  if (sort?.column !== column) return { column };
  return sort.descending ? undefined : { column, descending: true };
}
