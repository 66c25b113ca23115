import { changeOfRow } from '../../src/join/diff/changes';
import type { GroupDetail, GroupRow } from '../../src/join/run/run';
import { cellsText, recordName, recordsIn, type Cast } from './cast';

export const changedNames = ({ summary: { shared = [] } }: Cast, { changedIn = [] }: GroupDetail): string[] =>
  changedIn.map((column) => shared[column]!.name);

/** A row on stage: its `_change`, and then the cells that changed or else what its record is known by. */
export function changeText(cast: Cast, group: GroupDetail, row: GroupRow): string {
  const names = changedNames(cast, group);
  const parts =
    group.changedIn?.map((column, n) => `${names[n]!} ${cellsText([row.cells[column + 1] ?? null])}`) ??
    recordsIn(cast, group, row).map((record) => recordName(cast, record));
  return `${changeOfRow(group, row)}: ${parts.join(', ')}`;
}
