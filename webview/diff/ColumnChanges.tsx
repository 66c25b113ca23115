import type { RowView, RunSummary } from '../../src/join/run/run';
import { t } from '../../src/messages';
import { shorten } from '../../src/messages/format';
import { usePanel } from '../state/panel';

/** The columns that changed, and in how many rows. Each narrows the result to those rows. */
export function ColumnChanges({ summary: { shared = [], changes }, filter }: { summary: RunSummary; filter: RowView }) {
  const { rowFilter } = usePanel().view;
  if (!changes?.changed) return undefined;
  const changed = [...changes.perColumn.entries()].filter(([, count]) => count > 0);
  const same = shared.filter(({ role }) => role === 'compared').length - changed.length;
  return (
    <div class="row column-changes" role="group" aria-label={t('diffByColumn')}>
      <span class="muted" aria-hidden="true">
        {t('diffByColumn')}
      </span>
      {changed.map(([column, count]) => {
        const { name } = shared[column]!;
        const isOn = filter.changedIn === column;
        return (
          <button
            key={column}
            aria-pressed={isOn}
            title={t('diffShowColumn', { column: name, count })}
            style={{ '--share': `${(100 * count) / changes.changed}%` }}
            onClick={() => (rowFilter.value = { ...filter, kind: undefined, changedIn: isOn ? undefined : column })}
          >
            {shorten(name, 30)} <strong>{t('number', { count })}</strong>
          </button>
        );
      })}
      {same > 0 && <span class="muted">{t('diffSameColumns', { count: same })}</span>}
    </div>
  );
}
