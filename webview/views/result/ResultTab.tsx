import { useMemo } from 'preact/hooks';
import { isFiltered, needsSifting } from '../../../src/join/run/rowView';
import type { ResultRow, RowView } from '../../../src/join/run/run';
import { strategyOf } from '../../../src/join/strategies/strategies';
import { t, translate } from '../../../src/messages';
import { Icon } from '../../controls/Icon';
import { savesInTaskOrder } from '../../controls/SaveResult';
import { Button } from '../../controls/toolkit';
import { ColumnChanges } from '../../diff/ColumnChanges';
import { nextSort, viewInForce } from '../../state/lists';
import { usePanel, type Shown } from '../../state/panel';
import { usePagedList, type ListSource, type PagedList } from '../paging';
import { ResultFilters } from './ResultFilters';
import { HEADER_HEIGHT, ResultGrid, ROW_HEIGHT } from './ResultGrid';
import { RowOrigin } from './RowOrigin';

export function ResultTab({ shown }: { shown: Shown }) {
  const panel = usePanel();
  const { run, view } = panel;
  const { options } = shown;
  const filter = viewInForce(view.rowFilter.value, shown);
  const id = JSON.stringify([options.order, filter]);
  const source = useMemo(
    (): ListSource<ResultRow> => ({ id, fetch: (range) => run.rows({ ...options, ...filter }, range) }),
    [shown, id],
  );
  const list = usePagedList(source, view.resultPlace, ROW_HEIGHT, HEADER_HEIGHT);
  const selected = Math.min(list.selected, list.total - 1);
  const openGroup = ({ key }: ResultRow): void => panel.openGroup(key);
  const sortBy = (column: string): void => void (view.rowFilter.value = { ...filter, sort: nextSort(filter, column) });

  return (
    <div class="result-tab">
      <ResultFilters shown={shown} filter={filter} total={totalOf(shown, filter, list)} />
      {panel.editing && savesInTaskOrder(shown) && (
        <p class="note muted">
          <Icon name="info" />
          {t('savedInTaskOrder', { name: t('strategyName', { strategy: strategyOf(options) }) })}
        </p>
      )}
      <ColumnChanges summary={shown.summary} filter={filter} />
      <div class="grid-frame">
        <ResultGrid shown={shown} list={list} filter={filter} selected={selected} onSort={sortBy} onOpen={openGroup} />
        {list.isCurrent && list.total === 0 && <NoRows shown={shown} filter={filter} list={list} />}
      </div>
      <RowOrigin shown={shown} row={list.item(selected)} n={selected + 1} onOpen={openGroup} />
    </div>
  );
}

function totalOf({ summary, options }: Shown, filter: RowView, list: PagedList<ResultRow>): string {
  const of = summary.rows[options.type];
  if (!list.isCurrent && needsSifting(filter)) return t('siftingRows');
  if (!isFiltered(filter) || list.refusal) return t('rowCount', { count: list.refusal ? of : list.total });
  return t('rowsShown', { count: list.total, of });
}

function NoRows({ shown, filter, list }: { shown: Shown; filter: RowView; list: PagedList<ResultRow> }) {
  const { view } = usePanel();
  const { refusal } = list;
  const hasRows = shown.summary.rows[shown.options.type] > 0;
  const isNarrowed = hasRows && isFiltered(filter);
  const isSame = !hasRows && shown.summary.changes !== undefined;
  const reason = isNarrowed ? t('noRowFits') : isSame ? t('diffNoneDetail') : t('noRowsDetail', shown.options);
  return (
    <div class="notice over-grid">
      <h2>{t(refusal ? 'cannotSift' : isSame ? 'diffNone' : 'noRows')}</h2>
      <p class="muted">{refusal ? translate(refusal.message) : reason}</p>
      {(refusal ?? isNarrowed) && <Button onPress={() => (view.rowFilter.value = {})}>{t('showAllRows')}</Button>}
    </div>
  );
}
