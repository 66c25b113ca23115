import { FATES, ROWS_OF } from '../../src/join/diff/changes';
import { t } from '../../src/messages';
import { usePanel } from '../state/panel';

/** What stands in a diff where a join has its types. Each count of rows that are written leads to them. */
export function ChangeCounts() {
  const panel = usePanel();
  const { rowFilter, tab } = panel.view;
  const changes = panel.session.summary.value?.changes;
  const hasResult = panel.tabs.value.includes('result');
  return (
    <div class="outcome">
      <div class="fates" role="group" aria-label={t('diffCounts')}>
        {FATES.map((fate) => {
          const kind = ROWS_OF[fate];
          const isOn = kind !== undefined && tab.value === 'result' && rowFilter.value.kind === kind;
          const toggle = (): void => {
            rowFilter.value = { sort: rowFilter.value.sort, kind: isOn ? undefined : kind };
            panel.openTab('result');
          };
          const count = !changes ? '–' : panel.quiz.isOn.value ? '?' : t('number', { count: changes[fate] });
          const words = (
            <>
              <strong>{count}</strong> <span>{t('diffFate', { fate })}</span>
            </>
          );
          return kind && changes && hasResult ? (
            <button key={fate} class={`fate ${fate}`} aria-pressed={isOn} title={t('diffShowOnly')} onClick={toggle}>
              {words}
            </button>
          ) : (
            <p key={fate} class={`fate ${fate}`}>
              {words}
            </p>
          );
        })}
      </div>
    </div>
  );
}
