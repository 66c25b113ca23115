import { effect, useSignal, type Signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../src/messages';
import { canvasMeasure } from '../draw/measure';
import { paint, spriteAt, trace } from '../draw/paint';
import { WHOLE_PIPELINE } from '../scenes/flow/columns';
import { clamp } from '../scenes/shapes';
import { usePanel } from '../state/panel';
import type { Scenes } from '../strategies/animation';
import { aim, LEAST_ZOOM } from '../timeline/camera';
import { framesOf } from '../timeline/frames';
import type { Frame } from '../timeline/scene';
import type { Step, Story } from '../timeline/story';
import { barsOf, ListBars, useWheel, type ListBar } from './ListBars';
import { useSize } from './useSize';

const MAX_ZOOM = 1.6;
/** The size of a chip's text, unzoomed. */
const TYPE_SIZE = 12;

interface Props {
  name: string;
  story: Story;
  /** The size that the picture of a small join needs. With more room than that, it is enlarged. */
  snug: { width: number; height: number };
  scenes: Scenes;
  /** For a picture of the pipeline. It is told whether that is wide enough to name the stations itself. */
  namesStations?: Signal<boolean>;
}

/** Paints the frame for the player's time, and keeps in view what the sentence speaks of. */
export function Stage({ name, story, snug, scenes, namesStations }: Props) {
  const panel = usePanel();
  const scroller = useRef<HTMLDivElement>(null);
  const header = useRef<SVGSVGElement>(null);
  const body = useRef<SVGSVGElement>(null);
  const pointer = useRef<{ place?: string; step?: Step; path?: string[] }>({});
  const bars = useSignal<ListBar[]>([]);
  const { width, height } = useSize(scroller);
  const scrolled = panel.scrolling.scrolled.value;
  const isPresenting = panel.presenting.value;
  useWheel(scroller, bars);

  useLayoutEffect(() => {
    if (width === 0) return undefined;
    const stage = scroller.current!;
    const measure = canvasMeasure(stage);
    const framesAt = (zoom: number) =>
      framesOf(
        story,
        scenes(story.cast, {
          width: Math.floor(width / zoom),
          height: Math.floor(height / zoom),
          measure,
          scrolled,
          leastScale: LEAST_ZOOM / zoom,
        }),
      );
    const roomy = story.cast.summary.whole ? clamp(Math.min(width / snug.width, height / snug.height), 1, MAX_ZOOM) : 1;
    const firstGroup = story.steps.findIndex(({ group }) => group);
    const usual = isPresenting
      ? projectorZoom(stage)
      : zoomThatFits(roomy, height, (zoom) => framesAt(zoom)(firstGroup));
    const frameAt = framesAt(usual);
    if (namesStations) namesStations.value = Math.floor(width / usual) >= WHOLE_PIPELINE;
    // A scroll bar that came and went with the zoom would change the room, and so the zoom again.
    stage.style.overflowX = frameAt(firstGroup).width * usual > width ? 'scroll' : 'hidden';

    return effect(() => {
      const time = panel.player.time.value;
      const frame = frameAt(time);
      // The new story's place means nothing in the old one, which is about to be replaced.
      if (panel.story.value !== story) return;
      const { zoom, left, top } = aim(
        frameAt,
        time,
        { width, height },
        { zoom: usual, left: stage.scrollLeft, top: stage.scrollTop },
      );
      resize(header.current!, frame.width, frame.header?.height ?? 0, zoom);
      resize(body.current!, frame.width, frame.height, zoom);
      stage.scrollTo(left, top);
      paint(header.current!, frame.header?.sprites ?? [], measure);
      paint(body.current!, frame.sprites, measure);
      // A pointer that has been at rest since an earlier step is pointing at nothing, whatever is under it now.
      if (pointer.current.step !== panel.player.step.peek()) pointer.current.path = undefined;
      trace(body.current!, pointer.current.path);
      bars.value = barsOf(frame, zoom, bars.peek());
      // Laying out the next step is the costliest part of its first frame, so it is done while this one rests.
      if (Number.isInteger(time)) setTimeout(() => frameAt(time + 1));
    });
  }, [story, scenes, width, height, isPresenting, scrolled]);

  const point = ({ screenX, screenY }: PointerEvent, target: EventTarget | null): void => {
    const place = `${screenX} ${screenY}`;
    if (target && place === pointer.current.place) return;
    pointer.current = { place, step: panel.player.step.peek(), path: spriteAt(target)?.path };
    trace(body.current!, pointer.current.path);
  };

  const click = (event: MouseEvent): void => {
    const target = spriteAt(event.target)?.target;
    if (!target) return;
    if ('step' in target) panel.player.jumpTo(target.step);
    else if ('key' in target) panel.showGroup(target.key, 'receive');
    else if (!isPresenting && panel.editing?.canReveal(target.place)) {
      void panel.editing.editor.reveal(target.place);
    }
  };

  return (
    <div class="stage-room">
      <div class="stage" ref={scroller} tabIndex={0} role="img" aria-label={t('picture', { view: name })}>
        <svg class="stage-header" ref={header} />
        <svg
          class="stage-body"
          ref={body}
          onPointerMove={(event) => point(event, event.target)}
          onPointerLeave={(event) => point(event, null)}
          onClick={click}
        />
      </div>
      <ListBars bars={bars} />
    </div>
  );
}

/** The picture's type is as large as the words around it. */
const projectorZoom = (stage: Element): number =>
  parseFloat(getComputedStyle(stage.closest('.app')!).fontSize) / TYPE_SIZE;

/** A picture is not enlarged if that would make it scroll. */
function zoomThatFits(most: number, room: number, frameAt: (zoom: number) => Frame): number {
  for (let zoom = most; zoom > 1; zoom -= 0.1) {
    const { height, header } = frameAt(zoom);
    if ((height + (header?.height ?? 0)) * zoom <= room) return zoom;
  }
  return 1;
}

function resize(svg: SVGSVGElement, width: number, height: number, zoom: number): void {
  const attributes = { viewBox: `0 0 ${width} ${height}`, width: String(width * zoom), height: String(height * zoom) };
  for (const [name, value] of Object.entries(attributes))
    if (svg.getAttribute(name) !== value) svg.setAttribute(name, value);
}
