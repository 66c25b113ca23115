import type { Signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { problemOf, type Problem } from '../../src/join/problem';
import type { Page, Range } from '../../src/join/run/run';
import type { ListPlace } from '../state/lists';
import { usePanel } from '../state/panel';
import { useSize } from './useSize';

const PAGE = 32;
/** Browsers cap an element's height. A longer list maps its scroll bar onto this. */
const MAX_SCROLL_HEIGHT = 10_000_000;

/** A list of any length. A new object is asked anew, and a new `id` also starts at the top. */
export interface ListSource<T> {
  id: string;
  fetch: (range: Range) => Promise<Page<T>>;
  /** The start of the list, to show while the rest is worked out. */
  fetchStart?: (range: Range) => Promise<Page<T>>;
}

interface Loaded<T> extends Page<T> {
  offset: number;
  source?: ListSource<T>;
  isWhole?: boolean;
  /** Why there is no such list. */
  refusal?: Problem;
}

function usePages<T>(source: ListSource<T>, { offset, limit }: Range): Loaded<T> {
  const { report } = usePanel();
  const [loaded, setLoaded] = useState<Loaded<T>>({ total: 0, items: [], offset: 0 });
  useEffect(() => {
    let isWanted = true;
    async function load(): Promise<void> {
      const hasWhole = loaded.source === source && loaded.isWhole;
      const start = hasWhole ? undefined : await source.fetchStart?.({ offset, limit });
      // An old question would cancel the engine's work on the new one.
      if (!isWanted) return;
      if (start?.total) setLoaded({ ...start, offset, source });
      const page = await source.fetch({ offset, limit });
      if (isWanted) setLoaded({ ...page, offset, source, isWhole: true });
    }
    load().catch((error: unknown) => {
      const refusal = problemOf(error);
      if (!refusal.usage) report(error);
      else if (isWanted) setLoaded({ total: 0, items: [], offset, source, isWhole: true, refusal });
    });
    return () => void (isWanted = false);
  }, [source, offset, limit]);
  return loaded;
}

export type PagedList<T> = ReturnType<typeof usePagedList<T>>;

/** A scrolling window on a list, which holds only the pages in view. `kept` has its place while it is off screen. */
export function usePagedList<T>(
  source: ListSource<T>,
  kept: Signal<ListPlace | undefined>,
  rowHeight: number,
  headerHeight = 0,
) {
  const { id } = source;
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(scroller);
  const viewHeight = Math.max(rowHeight, size.height - headerHeight);
  const [last, setPlace] = useState<ListPlace>(kept.peek() ?? { id, top: 0, left: 0, selected: 0 });
  const place = last.id === id ? last : { id, top: 0, left: last.left, selected: 0 };
  const current = useRef(place);
  current.current = place;
  useLayoutEffect(() => () => void (kept.value = current.current), []);
  const move = (change: Partial<ListPlace>): void => setPlace((current.current = { ...current.current, ...change }));

  // A list may shrink under its place, so the last length that was heard of bounds it.
  const knownTotal = useRef(Infinity);
  const top = Math.max(0, Math.min(place.top, knownTotal.current * rowHeight - viewHeight));
  const first = Math.floor(top / rowHeight);
  const end = Math.ceil((top + viewHeight) / rowHeight);
  const offset = Math.max(0, Math.floor(first / PAGE - 0.5)) * PAGE;
  const loaded = usePages(source, { offset, limit: Math.ceil(end / PAGE + 0.5) * PAGE - offset });

  const { total } = loaded;
  const hasRows = loaded.source?.id === id;
  const scrollHeight = Math.min(total * rowHeight, MAX_SCROLL_HEIGHT);
  const maxTop = Math.max(0, total * rowHeight - viewHeight);
  const scale = scrollHeight > viewHeight ? maxTop / (scrollHeight - viewHeight) : 1;

  /** The echo of our own scrolling is coarser than the place that we asked for, so it must be told from the user's. */
  const [scrollTop, setScrollTop] = useState(0);
  const echo = useRef(0);
  const scrollTo = (wanted: number): void => {
    const element = scroller.current!;
    element.scrollTop = wanted / scale;
    setScrollTop((echo.current = element.scrollTop));
    move({ top: wanted });
  };
  const reveal = (index: number): void => {
    const { top: from } = current.current;
    scrollTo(Math.min(index * rowHeight, Math.max(from, (index + 1) * rowHeight - viewHeight)));
  };
  /** A row that was selected before the list was long enough to scroll to it. */
  const unrevealed = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (!loaded.source) return;
    knownTotal.current = total;
    if (!hasRows) return;
    scrollTo(Math.min(place.top, maxTop));
    if (unrevealed.current === undefined || unrevealed.current >= total) return;
    reveal(unrevealed.current);
    unrevealed.current = undefined;
  }, [loaded.source, total, viewHeight]);

  const rows = useMemo(
    () => Array.from({ length: Math.max(0, Math.min(end, total) - first) }, (_, n) => first + n),
    [first, end, total],
  );

  return {
    scroller,
    ...size,
    scrollLeft: place.left,
    total,
    refusal: loaded.source === source ? loaded.refusal : undefined,
    /** False while the rows of an earlier list are still showing. */
    isCurrent: loaded.source === source,
    /** False too while only its start is known. */
    isWhole: loaded.source === source && !!loaded.isWhole,
    scrollHeight,
    rows,
    selected: place.selected,
    item: (index: number): T | undefined => loaded.items[index - loaded.offset],
    offsetOf: (index: number): number => Math.min(scrollTop, maxTop / scale) + index * rowHeight - top,

    select(this: void, index: number): void {
      move({ selected: index });
      const canReveal = hasRows && index < total;
      unrevealed.current = canReveal ? undefined : index;
      if (canReveal) reveal(index);
    },

    onScroll(this: void): void {
      const { scrollTop: now, scrollLeft: left, scrollHeight: full, clientHeight } = scroller.current!;
      const isAtEnd = now + clientHeight >= full - 1;
      move(now === echo.current || !hasRows ? { left } : { left, top: isAtEnd ? maxTop : now * scale });
      setScrollTop((echo.current = now));
    },

    /** The row that a navigation key leads to. */
    indexAfterKey(key: string, from: number): number | undefined {
      const page = Math.max(1, Math.floor(viewHeight / rowHeight) - 1);
      const index = {
        ArrowUp: from - 1,
        ArrowDown: from + 1,
        PageUp: from - page,
        PageDown: from + page,
        Home: 0,
        End: total - 1,
      }[key];
      return index === undefined || total === 0 ? undefined : Math.max(0, Math.min(total - 1, index));
    },
  };
}
