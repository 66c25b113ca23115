import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { kindOf, type GroupKind } from '../../src/join/joinTypes';
import type { Key } from '../../src/join/keys';
import type { GroupQuery, Range } from '../../src/join/run';
import { t } from '../../src/messages';
import { Dropdown, TextField } from '../controls/toolkit';
import { usePanel, type Shown } from '../state/panel';
import { KeyPill } from './KeyPill';
import { usePagedList } from './paging';

const ROW_HEIGHT = 28;
const KINDS: GroupKind[] = ['matched', 'manyToMany', 'leftOnly', 'rightOnly', 'keyless'];

interface Props {
  shown: Shown;
  current: Key;
  /** The stage has the current group and no other. */
  isAlone: boolean;
}

export function GroupList({ shown: { summary, options }, current, isAlone }: Props) {
  const panel = usePanel();
  const { run, view, report } = panel;
  const query = view.groupQuery.value;
  const list = usePagedList(
    useCallback((range: Range) => run.groups(query, range), [query, summary]),
    ROW_HEIGHT,
  );
  const [position, setPosition] = useState(-1);
  const cursor = useRef(-1);

  useEffect(() => {
    let isWanted = true;
    run.positionOf(query, current).then((found) => isWanted && setPosition((cursor.current = found)), report);
    return () => void (isWanted = false);
  }, [query, summary, current]);
  useEffect(() => list.reveal(Math.max(0, position)), [position, list.total, list.height]);

  const pick = async (offset: number, from = query): Promise<void> => {
    cursor.current = offset;
    const [group] = (await run.groups(from, { offset, limit: 1 })).items;
    if (group && view.groupQuery.value === from) panel.showGroup(group.key);
  };

  /** A new list opens on its first group, which is then the best match or the largest. */
  const refine = (change: Partial<GroupQuery>): void => {
    const refined = (view.groupQuery.value = { ...query, ...change });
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
      <div class="filters">
        <TextField label={t('findKey')} value={query.search} onChange={(search) => refine({ search })} />
        <Dropdown<GroupKind | undefined>
          label={t('groupKind')}
          value={query.kind}
          options={[
            [undefined, t('allGroups')],
            ...KINDS.map((kind): [GroupKind, string] => [kind, t('kindFilter', { kind })]),
          ]}
          onChange={(kind) => refine({ kind })}
        />
        <Dropdown<GroupQuery['order']>
          label={t('groupOrder')}
          value={query.order}
          options={[
            ['reducer', t('reducerOrder')],
            ['size', t('sizeOrder')],
          ]}
          onChange={(order) => refine({ order })}
        />
      </div>
      <div class="group-row muted">
        <span class="truncated">{t('groupCount', { count: list.total })}</span>
        <span class="size">{t('leftByRight')}</span>
        <span class="count">{t('rowsOut')}</span>
      </div>
      {list.isCurrent && list.total === 0 && <p class="note muted">{t('noGroupsFound')}</p>}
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
                  style={{ top: `${list.offsetOf(index)}px` }}
                  onClick={() => panel.showGroup(group.key)}
                >
                  <KeyPill summary={summary} group={group} />
                  <span class="kind truncated muted">{!group.keyless && t('kindName', { kind: kindOf(group) })}</span>
                  <span class="size">{`${t('number', { count: group.left })} × ${t('number', { count: group.right })}`}</span>
                  <span class="count">
                    {panel.quiz.awaits(group) ? '?' : t('number', { count: group.rows[options.type] })}
                  </span>
                </div>
              )
            );
          })}
        </div>
      </div>
    </div>
  );
}
