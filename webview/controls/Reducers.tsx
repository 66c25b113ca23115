import { t } from '../../src/messages';
import { usePanel } from '../state/panel';
import type { EditorSession } from '../state/session';
import { Dropdown } from './toolkit';

const CHOICES = [1, 2, 3, 4, 5, 6, 7, 8, 12, 16];
const OFFERED = 3;

export function ReducerPicker({ session }: { session: EditorSession }) {
  const { reducers } = session.join.value;
  return (
    <span class="row reducer-picker">
      <span class="muted" aria-hidden="true">
        {t('reducers')}
      </span>
      <Dropdown
        label={t('reducers')}
        value={reducers}
        options={[...new Set([...CHOICES, reducers])].map((n) => [n, String(n)])}
        onChange={(value) => session.edit({ reducers: value })}
      />
    </span>
  );
}

/** One reducer leaves no shuffle to see. Several change the order of the rows, so they are only offered. */
export function ReducerOffer() {
  const { editing, shown, presenting } = usePanel();
  if (!editing || !shown.value || presenting.value) return undefined;
  const { summary, join } = shown.value;
  // A lesson's author has chosen its reducers.
  if (summary.reducers > 1 || summary.groups < 2 || join.notes || join.strategy === 'map-side') return undefined;
  return (
    <p class="offer muted">
      {t('oneReducer')}{' '}
      <button class="link" onClick={() => editing.edit({ reducers: OFFERED })}>
        {t('useReducers', { count: OFFERED })}
      </button>{' '}
      {join.order === 'key' && t('reducersReorder')}
    </p>
  );
}
