import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Page, Range } from '../../src/join/run';
import { usePanel } from '../state/panel';
import { useSize } from './useSize';

const PAGE = 64;
/** Browsers cap an element's height. A longer list maps its scroll bar onto this. */
const MAX_SCROLL_HEIGHT = 10_000_000;

export type Fetch<T> = (range: Range) => Promise<Page<T>>;

/** A scrolling window on a list of any length, which holds only the pages in view. A new `fetch` is a new list. */
export function usePagedList<T>(fetch: Fetch<T>, rowHeight: number, headerHeight = 0) {
  const { report } = usePanel();
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(scroller);
  const viewHeight = Math.max(rowHeight, size.height - headerHeight);
  const [scrolled, setScrolled] = useState({ top: 0, scrollTop: 0, scrollLeft: 0 });
  const [loaded, setLoaded] = useState<Page<T> & { offset: number; fetch?: Fetch<T> }>({
    total: 0,
    items: [],
    offset: 0,
  });

  const { total } = loaded;
  const scrollHeight = Math.min(total * rowHeight, MAX_SCROLL_HEIGHT);
  const maxTop = Math.max(0, total * rowHeight - viewHeight);
  const scale = scrollHeight > viewHeight ? maxTop / (scrollHeight - viewHeight) : 1;
  const top = Math.min(scrolled.top, maxTop);
  const first = Math.floor(top / rowHeight);
  const end = Math.ceil((top + viewHeight) / rowHeight);

  const offset = Math.max(0, Math.floor(first / PAGE - 0.5)) * PAGE;
  const limit = Math.ceil(end / PAGE + 0.5) * PAGE - offset;
  useEffect(() => {
    let isWanted = true;
    fetch({ offset, limit }).then((page) => isWanted && setLoaded({ ...page, offset, fetch }), report);
    return () => void (isWanted = false);
  }, [fetch, offset, limit]);

  const scrollTo = (wanted: number): void => {
    const element = scroller.current!;
    element.scrollTop = wanted / scale;
    setScrolled({ top: wanted, scrollTop: element.scrollTop, scrollLeft: element.scrollLeft });
  };

  const rows = useMemo(
    () => Array.from({ length: Math.max(0, Math.min(end, total) - first) }, (_, n) => first + n),
    [first, end, total],
  );

  return {
    scroller,
    ...size,
    scrollLeft: scrolled.scrollLeft,
    total,
    /** False while the rows of an earlier list are still showing. */
    isCurrent: loaded.fetch === fetch,
    scrollHeight,
    rows,
    item: (index: number): T | undefined => loaded.items[index - loaded.offset],
    offsetOf: (index: number): number => Math.min(scrolled.scrollTop, maxTop / scale) + index * rowHeight - top,

    onScroll(this: void): void {
      const { scrollTop, scrollLeft, scrollHeight: full, clientHeight } = scroller.current!;
      const isAtEnd = scrollTop + clientHeight >= full - 1;
      // The echo of our own scrolling is coarser than the place that we asked for.
      setScrolled((last) => ({
        top: scrollTop === last.scrollTop ? last.top : isAtEnd ? maxTop : scrollTop * scale,
        scrollTop,
        scrollLeft,
      }));
    },

    reveal(index: number): void {
      const wanted = Math.min(index * rowHeight, Math.max(top, (index + 1) * rowHeight - viewHeight));
      if (wanted !== top) scrollTo(wanted);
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
