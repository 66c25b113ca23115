import type { KeyedTables } from '../join/columns/columns';
import type { Changes } from '../join/diff/changes';
import { unsharedColumns } from '../join/diff/sharedColumns';
import { t } from '../messages';

/** The compared columns, in order, and the rows in which each changed. */
const perColumnOf = ({ shared = [] }: KeyedTables, { perColumn }: Changes) =>
  shared.flatMap(({ name, role }, n) => (role === 'compared' ? { name, changed: perColumn[n]! } : []));

export function describeChanges(keyed: KeyedTables, changes: Changes, key: string, file?: string): string[] {
  const columns = perColumnOf(keyed, changes).filter(({ changed }) => changed > 0);
  const counts = columns.map((column) => t('cliColumnChanges', column));
  return [
    file === undefined ? t('cliDiffed', { ...changes, key }) : t('cliDiffedInFile', { ...changes, key, file }),
    ...(counts.length > 0 ? [t('cliChangedColumns', { counts })] : []),
  ];
}

/** A diff's own part of `--summary`. */
export function changesSummary(keyed: KeyedTables, changes: Changes) {
  const { tables, shared = [] } = keyed;
  const { left: onlyInOld, right: onlyInNew } = unsharedColumns(tables, shared);
  const { added, removed, changed, unchanged } = changes;
  const columns = Object.fromEntries(perColumnOf(keyed, changes).map((column) => [column.name, column.changed]));
  const ignored = shared.filter(({ role }) => role === 'ignored').map(({ name }) => name);
  return { added, removed, changed, unchanged, columns, ignored, onlyInOld, onlyInNew };
}
