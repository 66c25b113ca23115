import type { Panel } from '../state/panel';

const within = ({ target }: Event, selector: string): boolean =>
  target instanceof Element && target.closest(selector) !== null;

const TAKES_ARROWS = 'vscode-text-field, vscode-dropdown, input:not([type=range]), [popover]';
const TAKES_SPACE = `vscode-text-field, vscode-dropdown, vscode-button, vscode-checkbox, input:not([type=range], [type=radio]), button:not([role=tab])`;

/** Space plays, arrows step, and Shift+arrows move by group, unless the focused control has its own use for the key. */
export function onShortcut({ player, story, view }: Panel, event: KeyboardEvent): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!story.value || !['flow', 'groups', 'compare'].includes(view.tab.value)) return;
  const direction = ({ ArrowLeft: -1, ArrowRight: 1 } as const)[event.key];
  if (direction && !within(event, TAKES_ARROWS))
    void (event.shiftKey ? player.moveByGroup(direction) : player.moveByStep(direction));
  else if (event.key === ' ' && !within(event, TAKES_SPACE)) player.toggle();
  else return;
  event.preventDefault();
}

/** After a click on one of these, the keys should drive the animation rather than that control. */
export function releaseFocus(event: MouseEvent): void {
  if (event.detail === 0 || !within(event, '.types, [role=tab], .transport .buttons')) return;
  // A label hands its click, and the focus, to its radio button only after this event.
  setTimeout(() => document.querySelector('main')?.focus());
}
