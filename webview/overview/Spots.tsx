import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../../src/messages';
import type { Destination, Spot } from './picture/marks';

interface Props {
  spots: Spot[];
  zoom: number;
  onGo: (destination: Destination) => void;
}

/** The parts of the picture as buttons, laid over it. They are one stop for Tab, and arrows move among them. */
export function Spots({ spots, zoom, onGo }: Props) {
  const layer = useRef<HTMLDivElement>(null);
  const [stop, setStop] = useState<string>();
  const [pointed, setPointed] = useState<string>();
  const current = spots.find(({ id }) => id === stop) ?? spots.find(({ id }) => id.startsWith('lane')) ?? spots[0]!;
  const focus = (spot: Spot): void => (layer.current!.children[spots.indexOf(spot)] as HTMLElement).focus();

  // The button that had the focus may be about to go, with the picture that it was part of.
  const hadFocus = layer.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && !layer.current!.contains(document.activeElement)) focus(current);
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = neighbour(spots, current, event.key);
    if (!next) return;
    event.preventDefault();
    focus(next);
  };
  const px = (length: number): string => `${length * zoom}px`;
  const tip = spots.find(({ id }) => id === pointed);
  return (
    <div class="spots" ref={layer} onKeyDown={onKeyDown} onPointerLeave={() => setPointed(undefined)}>
      {spots.map((spot) => (
        <button
          key={spot.id}
          style={{ left: px(spot.x), top: px(spot.y), width: px(spot.width), height: px(spot.height) }}
          tabIndex={spot === current ? 0 : -1}
          aria-label={spot.lines.join(', ')}
          aria-disabled={!spot.leadsTo}
          onClick={() => spot.leadsTo && onGo(spot.leadsTo)}
          onPointerMove={() => setPointed(spot.id)}
          onPointerLeave={() => setPointed(undefined)}
          onBlur={() => setPointed(undefined)}
          onFocus={({ currentTarget }) => {
            setStop(spot.id);
            if (currentTarget.matches(':focus-visible')) setPointed(spot.id);
          }}
        />
      ))}
      {tip && <Tip spot={tip} zoom={zoom} />}
    </div>
  );
}

function neighbour(spots: Spot[], from: Spot, key: string): Spot | undefined {
  const at = spots.indexOf(from);
  const starts = spots.filter(({ row }, n) => row !== spots[n - 1]?.row);
  const row = starts.findIndex((start) => start.row === from.row);
  const moves: Record<string, Spot | undefined> = {
    ArrowLeft: spots[at - 1] ?? from,
    ArrowRight: spots[at + 1] ?? from,
    ArrowUp: starts[row - 1] ?? from,
    ArrowDown: starts[row + 1] ?? from,
    Home: spots[0],
    End: spots.at(-1),
  };
  return moves[key];
}

const GAP = 6;

/** Under its spot, or else over it, and always inside the picture. */
function Tip({ spot, zoom }: { spot: Spot; zoom: number }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { offsetWidth, offsetHeight, parentElement: layer, style } = element.current!;
    const [below, above] = [(spot.y + spot.height) * zoom + GAP, spot.y * zoom - offsetHeight - GAP];
    const lowest = layer!.clientHeight - offsetHeight;
    style.left = `${Math.max(0, Math.min(spot.x * zoom, layer!.clientWidth - offsetWidth - GAP))}px`;
    style.top = `${below <= lowest ? below : above >= 0 ? above : lowest}px`;
  });
  const { lines, leadsTo } = spot;
  return (
    <div class="tip" ref={element} aria-hidden="true">
      {lines.map((line, n) => (
        <p key={n}>{line}</p>
      ))}
      {leadsTo && (
        <p class="muted">{t('span' in leadsTo ? 'wholeToTasks' : 'key' in leadsTo ? 'wholeToGroup' : 'wholeToList')}</p>
      )}
    </div>
  );
}
