import { easeCubicInOut } from 'd3-ease';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Rect } from '../timeline/scene';
import { blend, type Band, type Box, type Label, type Mark } from './picture/marks';

const MORPH_MS = 650;
const HATCH = 7;
const FINEST_GRAIN = 4;

/** Draws marks. While `morphs` holds, they move from where they last were. */
export function Marks({ marks, morphs }: { marks: Mark[]; morphs: boolean }) {
  const [frame, setFrame] = useState(marks);
  const drawn = useRef(frame);
  drawn.current = morphs ? frame : marks;
  useLayoutEffect(() => {
    const [from, start] = [drawn.current, performance.now()];
    if (from === marks) return setFrame(marks);
    let request = requestAnimationFrame(function tick() {
      const progress = Math.min(1, (performance.now() - start) / MORPH_MS);
      setFrame(blend(from, marks, easeCubicInOut(progress)));
      if (progress < 1) request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [marks]);
  return (
    <g>
      {drawn.current.map((mark) => (
        <g key={mark.id} class={`mark ${mark.look}`} opacity={mark.opacity}>
          {mark.shape === 'box' ? box(mark) : mark.shape === 'band' ? band(mark) : label(mark)}
        </g>
      ))}
    </g>
  );
}

function box({ x, y, width, height, foot = 0, grains, isHatched }: Box) {
  const rect = { x, y, width, height };
  return (
    <>
      <rect class="body" {...rect} />
      {foot > 0 && <rect class="foot" {...rect} y={y + height * (1 - foot)} height={height * foot} />}
      {grains && <path class="grain" d={grain(rect, grains)} />}
      {isHatched && <path class="hatch" d={hatch(rect)} />}
      <rect class="edge" {...rect} />
    </>
  );
}

function band({ x, y, height, toX, toY, toHeight }: Band) {
  const middle = (x + toX) / 2;
  const [bottom, toBottom] = [y + height, toY + toHeight];
  const top = `M${x},${y}C${middle},${y} ${middle},${toY} ${toX},${toY}`;
  return <path class="band" d={`${top}V${toBottom}C${middle},${toBottom} ${middle},${bottom} ${x},${bottom}Z`} />;
}

function label({ x, y, text, font, anchor, plate }: Label) {
  return (
    <>
      {plate && <rect class="plate" x={x - plate / 2} y={y - 12} width={plate} height={16} rx={8} />}
      <text class={font} x={x} y={y} text-anchor={anchor}>
        {text}
      </text>
    </>
  );
}

// Textures are lines rather than patterns, which not every slide program can import.

/** A grid with about one cell for each group, for as long as cells can be told apart. */
function grain({ x, y, width, height }: Rect, groups: number): string {
  const side = Math.max(FINEST_GRAIN, Math.sqrt((width * height) / groups));
  const cuts = (length: number): number[] => {
    const cells = Math.min(groups, Math.max(1, Math.round(length / side)));
    return Array.from({ length: cells - 1 }, (_, n) => ((n + 1) * length) / cells);
  };
  const uprights = cuts(width).map((at) => `M${x + at},${y}v${height}`);
  return [...uprights, ...cuts(height).map((at) => `M${x},${y + at}h${width}`)].join('');
}

/** The lines lie on one lattice, so those of neighbouring boxes meet. */
function hatch({ x, y, width, height }: Rect): string {
  let path = '';
  for (let along = HATCH - ((x + y) % HATCH); along < width + height; along += HATCH) {
    const [across, down] = [Math.min(along, width), Math.min(along, height)];
    path += `M${x + across},${y + along - across}L${x + along - down},${y + down}`;
  }
  return path;
}
