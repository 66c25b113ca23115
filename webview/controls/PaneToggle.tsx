import { t } from '../../src/messages';
import { usePanel } from '../state/panel';
import type { Pane } from '../state/panes';

const NAMES = { list: 'groupList', code: 'code', counters: 'counters' } as const;

export function PaneToggle({ pane }: { pane: Pane }) {
  const { panes } = usePanel();
  return (
    <button class="pane-toggle" aria-pressed={panes.isOpen(pane)} onClick={() => panes.toggle(pane)}>
      {t(NAMES[pane])}
    </button>
  );
}
