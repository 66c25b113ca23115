import { strategyOf } from '../../src/join/strategies/strategies';
import { t } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { Popover } from '../controls/Popover';
import { usePanel } from '../state/panel';
import { StrategyPicker } from './StrategyPicker';

/** Names the strategy that Flow shows, and opens its settings. */
export function StrategyMenu() {
  const { editing, view, shown } = usePanel();
  if (!editing || view.tab.value !== 'flow' || !shown.value || shown.value.join.diff) return undefined;
  const name = t('strategyName', { strategy: strategyOf(editing.join.value) });
  return (
    <Popover
      label={t('strategy')}
      trigger={(toggle) => (
        <button class="strategy-menu" aria-haspopup="dialog" aria-label={t('strategyIs', { name })} onClick={toggle}>
          {name}
          <Icon name="down" />
        </button>
      )}
    >
      {() => <StrategyPicker session={editing} />}
    </Popover>
  );
}
