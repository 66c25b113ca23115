import { usePanel } from '../state/panel';
import { CodePane } from './CodePane';

/** In Present, the code stands beside whichever picture is on show. */
export function PresentedCode() {
  const { presenting, hasCode, panes, shown, player } = usePanel();
  if (!presenting.value || !hasCode.value || !panes.isOpen('code')) return undefined;
  return shown.value && <CodePane shown={shown.value} step={player.step.value!} />;
}
