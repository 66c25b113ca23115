import type { Panel } from '../state/panel';

const within = ({ target }: Event, selector: string): boolean =>
  target instanceof Element && target.closest(selector) !== null;

const TAKES_ARROWS = 'vscode-text-field, vscode-dropdown, select, input:not([type=range]), [popover]';
const TAKES_SPACE = `vscode-text-field, vscode-dropdown, select, vscode-button, vscode-checkbox, input:not([type=range], [type=radio]), button:not([role=tab])`;
const RELEASES_FOCUS = '.types, .view-bar, [role=tab], .pane-toggle, .transport .buttons';

/** Space plays, arrows step, and Shift+arrows move by group, unless the focused control has its own use for the key. */
export function onShortcut(panel: Panel, event: KeyboardEvent): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const act = actionFor(panel, event);
  if (!act) return;
  event.preventDefault();
  // VS Code is sent every key that reaches the window, and in Zen Mode takes Escape as the start of a chord.
  event.stopPropagation();
  void act();
}

function actionFor(panel: Panel, event: KeyboardEvent): (() => Promise<void> | void) | undefined {
  const { player } = panel;
  if (event.key === 'Escape' && panel.presenting.value) {
    const menu = document.querySelector<HTMLElement>(':popover-open');
    return () => (menu ? menu.hidePopover() : panel.present(false));
  }
  if (!panel.isAnimated.value) return undefined;
  if (event.key === ' ') return within(event, TAKES_SPACE) ? undefined : () => player.toggle();
  const arrow = within(event, TAKES_ARROWS) ? undefined : ({ ArrowLeft: -1, ArrowRight: 1 } as const)[event.key];
  // These are what a clicker sends.
  const page = panel.presenting.value ? ({ PageUp: -1, PageDown: 1 } as const)[event.key] : undefined;
  const direction = arrow ?? page;
  return direction && (() => (event.shiftKey ? player.moveByGroup(direction) : player.moveByStep(direction)));
}

/** After a click on one of these, the keys should drive the animation rather than that control. */
export function releaseFocus(event: MouseEvent): void {
  if (event.detail === 0 || !within(event, RELEASES_FOCUS)) return;
  // A list closes when it loses the focus, so it keeps that until the choice is made.
  if (within(event, 'vscode-dropdown') && !within(event, 'vscode-option')) return;
  // A label hands its click, and the focus, to its radio button only after this event.
  setTimeout(() => document.querySelector<HTMLElement>('#guess, main:not(:has(#guess))')?.focus());
}
