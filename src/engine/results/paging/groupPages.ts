import { keyLabel, type Key } from '../../../join/keys/keys';
import type { Found, GroupQuery, Page, Range } from '../../../join/run/run';
import { CLOSENESS, closenessOfKey, wantedBy } from '../../../join/run/search';
import type { Shuffled } from '../shuffled';
import { listGroups } from './groupLists';
import { foundBy, searchCells, type Hits } from './groupSearch';
import { latest } from './latest';

/**
 * Serves the lists of groups. Keys are searched in an instant and cells are not, so it keeps a list of each kind:
 * the groups found by their keys are the start of the whole list, and answer for it where they can.
 */
export function groupPages(run: Shuffled) {
  const { groups, keyColumns } = run;
  let searched: { wanted: string; hits: Hits } = { wanted: '', hits: [] };

  const byKeys = latest(async (query: GroupQuery, task) => ({ hits: [], ...(await listGroups(run, query, [], task)) }));
  const byCells = latest(async (query: GroupQuery, task) => {
    const wanted = query.search;
    if (searched.wanted !== wanted)
      searched = { wanted, hits: wanted === '' ? [] : await searchCells(run, wanted, task) };
    const { hits } = searched;
    return { hits, ...(await listGroups(run, query, hits, task)) };
  });
  const listFor = ({ kind, search, order, keysOnly }: GroupQuery) =>
    (keysOnly ? byKeys : byCells).ask({ kind, search: wantedBy(search), order });

  return {
    async page(query: GroupQuery, range: Range): Promise<Page<{ index: number; found?: Found }>> {
      const { total, page, hits } = await listFor(query);
      const wanted = wantedBy(query.search);
      return { total, items: page(range).map((index) => ({ index, found: foundBy(run, hits, index, wanted) })) };
    },

    async positionOf(query: GroupQuery, key: Key): Promise<number> {
      const group = groups.find(key);
      if (group === undefined) return -1;
      const wanted = wantedBy(query.search);
      const isKeyHit =
        wanted !== '' && closenessOfKey(keyLabel(key, keyColumns.left.length), wanted) !== CLOSENESS.none;
      return (await listFor(isKeyHit ? { ...query, keysOnly: true } : query)).positionOf(group);
    },
  };
}
