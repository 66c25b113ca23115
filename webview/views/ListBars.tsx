import type { ReadonlySignal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useEffect } from 'preact/hooks';
import { t } from '../../src/messages';
import { SCROLL_BAR } from '../scenes/listWindow';
import { clamp } from '../scenes/shapes';
import { same } from '../state/draft';
import { usePanel, type Panel } from '../state/panel';
import type { ListWindow, Scene } from '../timeline/scene';

const LEAST_THUMB = 24;

/** A list that is longer than its window, in the stage's pixels. */
export interface ListBar extends ListWindow {
  thickness: number;
}

/** The bars that a scene needs. They are `last` itself if nothing has changed, as through most frames. */
export function barsOf({ windows = [], header }: Scene, zoom: number, last: ListBar[]): ListBar[] {
  const bars = windows
    .filter(({ lines, length }) => lines < length)
    .map(({ list, name, first, lines, length, rect: { x, y, width, height } }) => {
      const rect = { x: x * zoom, y: (y + (header?.height ?? 0)) * zoom, width: width * zoom, height: height * zoom };
      return { list, name, first, lines, length, rect, thickness: SCROLL_BAR * zoom };
    });
  return same(bars, last) ? last : bars;
}

function scroll({ player, scrolling }: Panel, { list, lines, length }: ListBar, first: number): void {
  player.pause();
  scrolling.scroll(list, clamp(first, 0, length - lines));
}

/** Sliders, since a browser cannot scroll an element a million lines high to the line. */
export function ListBars({ bars }: { bars: ReadonlySignal<ListBar[]> }) {
  const panel = usePanel();
  return bars.value.map((bar) => {
    const { list, name, first, lines, length, rect, thickness } = bar;
    const turnPage = (event: KeyboardEvent): void => {
      const direction = { PageUp: -1, PageDown: 1 }[event.key];
      // In Present these keys are the clicker's.
      if (!direction || panel.presenting.value) return;
      event.preventDefault();
      scroll(panel, bar, first + direction * lines);
    };
    return (
      <input
        key={list}
        class="list-bar"
        type="range"
        min={0}
        max={length - lines}
        value={first}
        aria-label={t('scrollList', { list: name })}
        aria-orientation="vertical"
        aria-valuetext={t('itemRange', { first: first + 1, last: first + lines, of: length })}
        style={{
          left: `${rect.x + rect.width - thickness}px`,
          top: `${rect.y}px`,
          width: `${thickness}px`,
          height: `${rect.height - 4}px`,
          '--thumb': `${Math.max(LEAST_THUMB, (rect.height * lines) / length)}px`,
        }}
        onInput={(event) => scroll(panel, bar, event.currentTarget.valueAsNumber)}
        onKeyDown={turnPage}
      />
    );
  });
}

/** The wheel scrolls the list that it is over. Between lists it scrolls a picture that is too tall, or else the nearest. */
export function useWheel(stage: RefObject<HTMLElement | null>, bars: ReadonlySignal<ListBar[]>): void {
  const panel = usePanel();
  useEffect(() => {
    const room = stage.current!.parentElement!;
    // A touchpad sends less than a line at a time.
    let spare = 0;
    const onWheel = (event: WheelEvent): void => {
      const { left, top } = room.getBoundingClientRect();
      const [x, y] = [event.clientX - left, event.clientY - top];
      const distance = ({ rect }: ListBar): number =>
        Math.hypot(x - clamp(x, rect.x, rect.x + rect.width), y - clamp(y, rect.y, rect.y + rect.height));
      const [bar] = bars.value.toSorted((a, b) => distance(a) - distance(b));
      if (!bar || event.ctrlKey || event.deltaY === 0) return;
      if (distance(bar) > 0 && stage.current!.scrollHeight > stage.current!.clientHeight + 1) return;
      event.preventDefault();
      spare +=
        event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? (event.deltaY * bar.lines) / bar.rect.height : event.deltaY;
      const lines = Math.trunc(spare);
      spare -= lines;
      if (lines !== 0) scroll(panel, bar, (panel.scrolling.scrolled.value[bar.list] ?? bar.first) + lines);
    };
    room.addEventListener('wheel', onWheel, { passive: false });
    return () => room.removeEventListener('wheel', onWheel);
  }, []);
}
