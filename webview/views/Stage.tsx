import { effect, useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../src/messages';
import { canvasMeasure } from '../draw/measure';
import { paint, spriteAt, trace } from '../draw/paint';
import { clamp } from '../scenes/shapes';
import { usePanel } from '../state/panel';
import type { Cast } from '../timeline/cast';
import { framesOf } from '../timeline/frames';
import type { Moment } from '../timeline/moment';
import type { Scene, Viewport } from '../timeline/scene';
import type { Story } from '../timeline/story';
import { useSize } from './useSize';

const FOCUS_MARGIN = 10;
const MAX_ZOOM = 1.6;

interface Props {
  name: string;
  story: Story;
  /** The size that the picture of a small join needs. With more room than that, it is enlarged. */
  snug: { width: number; height: number };
  scenes: (cast: Cast, viewport: Viewport) => (moment: Moment) => Scene;
}

/** Paints the frame for the player's time, and scrolls to where the action is. */
export function Stage({ name, story, snug, scenes }: Props) {
  const panel = usePanel();
  const scroller = useRef<HTMLDivElement>(null);
  const header = useRef<SVGSVGElement>(null);
  const body = useRef<SVGSVGElement>(null);
  const traced = useSignal<string[]>();
  const { width, height } = useSize(scroller);
  const isPresenting = panel.presenting.value;

  useLayoutEffect(() => {
    if (width === 0) return undefined;
    const measure = canvasMeasure(scroller.current!);
    const framesAt = (scale: number) =>
      framesOf(
        story,
        scenes(story.cast, { width: Math.floor(width / scale), height: Math.floor(height / scale), measure }),
      );
    const roomy = story.cast.summary.whole ? clamp(Math.min(width / snug.width, height / snug.height), 1, MAX_ZOOM) : 1;
    const zoom = isPresenting ? projectorZoom() : zoomThatFits(roomy, height, (scale) => framesAt(scale)(0));
    const frameAt = framesAt(zoom);
    return effect(() => {
      const time = panel.player.time.value;
      const frame = frameAt(time);
      // The new story's place means nothing in the old one, which is about to be replaced.
      if (panel.story.value !== story) return;
      resize(header.current!, frame.width, frame.header?.height ?? 0, zoom);
      resize(body.current!, frame.width, frame.height, zoom);
      follow(scroller.current!, frame, zoom);
      paint(header.current!, frame.header?.sprites ?? [], measure);
      paint(body.current!, frame.sprites, measure);
      // Laying out the next step is the costliest part of its first frame, so it is done while this one rests.
      if (Number.isInteger(time)) setTimeout(() => frameAt(time + 1));
      if (traced.peek()) trace(body.current!, traced.peek());
    });
  }, [story, scenes, width, height, isPresenting]);

  const hover = (records?: string[]): void => trace(body.current!, (traced.value = records));

  const click = (event: MouseEvent): void => {
    const target = spriteAt(event.target)?.target;
    if (target && 'key' in target) panel.showGroup(target.key, 'receive');
    else if (target && !panel.presenting.value && panel.editing?.canReveal(target.place))
      void panel.editing.editor.reveal(target.place);
  };

  return (
    <div class="stage" ref={scroller} tabIndex={0} role="img" aria-label={t('picture', { view: name })}>
      <svg class="stage-header" ref={header} />
      <svg
        class="stage-body"
        ref={body}
        onPointerOver={(event) => hover(spriteAt(event.target)?.path)}
        onPointerLeave={() => hover()}
        onClick={click}
      />
    </div>
  );
}

/** Twice the stage's 12 px type at 1280 × 720, as in present.css. */
const projectorZoom = (): number => 2 * Math.max(1, Math.min(innerWidth / 1280, innerHeight / 720));

/** A picture is not enlarged if that would make it scroll. */
function zoomThatFits(most: number, room: number, sceneAt: (zoom: number) => Scene): number {
  for (let zoom = most; zoom > 1; zoom -= 0.1) {
    const { height, header } = sceneAt(zoom);
    if ((height + (header?.height ?? 0)) * zoom <= room) return zoom;
  }
  return 1;
}

function resize(svg: SVGSVGElement, width: number, height: number, zoom: number): void {
  const attributes = { viewBox: `0 0 ${width} ${height}`, width: String(width * zoom), height: String(height * zoom) };
  for (const [name, value] of Object.entries(attributes))
    if (svg.getAttribute(name) !== value) svg.setAttribute(name, value);
}

/** Scrolls no further than it must. Of a focus too large for the view, the left and the bottom are shown. */
function follow(scroller: HTMLElement, { focus, header }: Scene, zoom: number): void {
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
  const left = (focus.x - FOCUS_MARGIN) * zoom;
  const right = (focus.x + focus.width + FOCUS_MARGIN) * zoom - clientWidth;
  const top = (focus.y - FOCUS_MARGIN) * zoom;
  const bottom = (focus.y + focus.height + FOCUS_MARGIN + (header?.height ?? 0)) * zoom - clientHeight;
  scroller.scrollTo(Math.min(left, Math.max(right, scrollLeft)), Math.max(bottom, Math.min(top, scrollTop)));
}
