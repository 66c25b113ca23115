import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { FATES } from '../../../src/join/diff/changes';
import type { GroupFilter, GroupKind } from '../../../src/join/joinTypes';
import type { Key } from '../../../src/join/keys/keys';
import type { GroupQuery, ListedGroup } from '../../../src/join/run/run';
import { wantedBy } from '../../../src/join/run/search';
import { strategyOf } from '../../../src/join/strategies/strategies';
import { t } from '../../../src/messages';
import { Dropdown, TextField } from '../../controls/toolkit';
import { usePanel, type Shown } from '../../state/panel';
import { GroupRow } from './GroupRow';
import { usePagedList, type ListSource } from '../paging';

const ROW_HEIGHT = { plain: 28, found: 46 };
const KINDS: GroupKind[] = ['matched', 'manyToMany', 'leftOnly', 'rightOnly', 'keyless'];
const OF_FATE = { added: 'rightOnly', removed: 'leftOnly', changed: 'changed', unchanged: 'unchanged' } as const;

const filtersFor = (isDiff: boolean): [GroupFilter, string][] =>
  isDiff
    ? FATES.map((fate) => [OF_FATE[fate], t('diffFilter', { fate })])
    : KINDS.map((kind) => [kind, t('kindFilter', { kind })]);

interface Props {
  shown: Shown;
  current: Key;
  /** The stage has the current group and no other. */
  isAlone: boolean;
  /** Told whether the list has been narrowed to no group at all. */
  onEmpty: (isEmpty: boolean) => void;
}

export function GroupList({ shown, current, isAlone, onEmpty }: Props) {
  const panel = usePanel();
  const { run, view, report } = panel;
  const { summary } = shown;
  const query = view.groupQuery.value;
  const wanted = wantedBy(query.search);
  const source = useMemo(
    (): ListSource<ListedGroup> => ({
      id: JSON.stringify([query.kind, wanted, query.order]),
      fetch: (range) => run.groups(query, range),
      fetchStart: wanted === '' ? undefined : (range) => run.groups({ ...query, keysOnly: true }, range),
    }),
    [query, summary],
  );
  const rowHeight = wanted === '' ? ROW_HEIGHT.plain : ROW_HEIGHT.found;
  const list = usePagedList(source, view.groupListPlace, rowHeight);
  const [position, setPosition] = useState(-1);
  const cursor = useRef(-1);

  useEffect(() => {
    let isWanted = true;
    run.positionOf(query, current).then((found) => isWanted && setPosition((cursor.current = found)), report);
    return () => void (isWanted = false);
  }, [query, summary, current]);
  // The list stays where the user scrolled it, until another group comes on stage.
  useEffect(() => {
    if (position >= 0 && position !== list.selected && list.isCurrent) list.select(position);
  }, [position, list.isCurrent]);

  const isEmpty = list.total === 0 && list.isWhole;
  useEffect(() => void (list.isCurrent && onEmpty(isEmpty)), [list.isCurrent, isEmpty]);
  useEffect(() => () => onEmpty(false), []);

  const pick = async (offset: number, from = query): Promise<void> => {
    cursor.current = offset;
    for (const keysOnly of [true, false]) {
      const [group] = (await run.groups({ ...from, keysOnly }, { offset, limit: 1 })).items;
      if (view.groupQuery.value !== from) return;
      if (group) return panel.showGroup(group.key);
    }
  };

  /** A new list opens on its first group, which is then the best match or the largest. */
  const refine = (change: Partial<GroupQuery>): void => {
    const refined = (view.groupQuery.value = { ...query, ...change });
    setPosition(-1);
    // A group that is alone stays by itself, and the last keystroke's may be on its way to replace it.
    if (!isAlone) view.picked.value = current;
    if (change.search !== '') pick(0, refined).catch(report);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const index = list.indexAfterKey(event.key, cursor.current);
    if (index === undefined) return;
    event.preventDefault();
    pick(index).catch(report);
  };

  return (
    <div class="group-list">
      <GroupFilters query={query} refine={refine} />
      <div class="group-line group-totals muted">
        <span class="truncated">
          {wanted !== '' && !list.isWhole ? t('searchingCells') : t('groupCount', { count: list.total })}
        </span>
        <span class="size">{t('leftByRight')}</span>
        <span class="count">{t('rowsOut')}</span>
      </div>
      {isEmpty && <p class="note muted">{t('noGroupsFound')}</p>}
      <div
        class="scroller"
        ref={list.scroller}
        role="listbox"
        tabIndex={0}
        aria-label={t('keyGroups')}
        aria-busy={!list.isCurrent}
        aria-activedescendant={list.rows.includes(position) && list.item(position) ? `group-${position}` : undefined}
        onScroll={list.onScroll}
        onKeyDown={onKeyDown}
      >
        <div class="spacer" role="presentation" style={{ height: `${list.scrollHeight}px` }}>
          {list.rows.map((index) => {
            const group = list.item(index);
            return (
              group && (
                <div
                  key={index}
                  id={`group-${index}`}
                  class="group-row"
                  role="option"
                  aria-selected={group.key === current}
                  aria-posinset={index + 1}
                  aria-setsize={list.total}
                  style={{ top: `${list.offsetOf(index)}px`, height: `${rowHeight}px` }}
                  onClick={() => panel.showGroup(group.key)}
                >
                  <GroupRow shown={shown} group={group} wanted={wanted} />
                </div>
              )
            );
          })}
        </div>
      </div>
    </div>
  );
}

/** Under Predict first there is no choosing by kind or ordering by size, since either would tell the answers. */
function GroupFilters({ query, refine }: { query: GroupQuery; refine: (change: Partial<GroupQuery>) => void }) {
  const { view, quiz, session } = usePanel();
  const isQuiz = quiz.isOn.value;
  useLayoutEffect(() => {
    if (isQuiz && (query.kind || query.order === 'size'))
      view.groupQuery.value = { search: query.search, order: query.order === 'size' ? 'reducer' : query.order };
  }, [isQuiz, query]);
  const orders: [GroupQuery['order'], string][] = [
    ['reducer', t(strategyOf(session.join.value) === 'map-side' ? 'defaultOrder' : 'reducerOrder')],
    ['key', t('byKey')],
    ['size', t('sizeOrder')],
  ];
  return (
    <div class="filters">
      <TextField
        label={t('findKey')}
        placeholder={t('findKeyOrCell')}
        value={query.search}
        onChange={(search) => refine({ search })}
      />
      {!isQuiz && (
        <Dropdown<GroupFilter | undefined>
          label={t('groupKind')}
          value={query.kind}
          options={[[undefined, t('allGroups')], ...filtersFor(!!session.join.value.diff)]}
          onChange={(kind) => refine({ kind })}
        />
      )}
      <Dropdown
        label={t('groupOrder')}
        value={query.order}
        options={orders.filter(([order]) => !isQuiz || order !== 'size')}
        onChange={(order) => refine({ order })}
      />
    </div>
  );
}
