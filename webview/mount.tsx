import { effect } from '@preact/signals';
import { render, type ComponentChildren } from 'preact';
import '../media/styles/index.css';
import { onShortcut, releaseFocus } from './controls/shortcuts';
import { PanelContext, type Panel } from './state/panel';
import type { Player } from './state/player';
import { App } from './views/App';

/** After a pause, such as the panel being hidden, the animation goes on from where it was. */
const LONGEST_FRAME_MS = 100;

export function prefersReducedMotion(): boolean {
  return (
    document.body.classList.contains('vscode-reduce-motion') || matchMedia('(prefers-reduced-motion: reduce)').matches
  );
}

export function mount(panel: Panel, toolbar: () => ComponentChildren): void {
  const measure = (): void => void (panel.panes.window.value = { width: innerWidth, height: innerHeight });
  addEventListener('resize', measure);
  measure();
  render(
    <PanelContext.Provider value={panel}>
      <App toolbar={toolbar} />
    </PanelContext.Provider>,
    document.body.appendChild(document.createElement('div')),
  );
  document.addEventListener('keydown', (event) => onShortcut(panel, event));
  document.addEventListener('click', releaseFocus);
  driveClock(panel.player);
}

function driveClock(player: Player): void {
  effect(() => {
    if (!player.needsClock.value) return undefined;
    let last = performance.now();
    let request = requestAnimationFrame(function tick(now) {
      request = requestAnimationFrame(tick);
      player.advance(Math.max(0, Math.min(now - last, LONGEST_FRAME_MS)));
      last = now;
    });
    return () => cancelAnimationFrame(request);
  });
}
