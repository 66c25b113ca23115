import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { ResultRow, RowView } from '../../../src/join/run/run';
import { wantedBy } from '../../../src/join/run/search';
import { t } from '../../../src/messages';
import { shorten } from '../../../src/messages/format';
import { Icon } from '../../controls/Icon';
import { changeClass, hasChanged } from '../../diff/marks';
import { clamp, classes } from '../../scenes/shapes';
import type { Shown } from '../../state/panel';
import { colourOf, TAGS } from '../../timeline/cast';
import { Highlighted } from '../Highlighted';
import type { PagedList } from '../paging';

export const ROW_HEIGHT = 24;
export const HEADER_HEIGHT = 28;
const CHARACTER_WIDTH = 7.4;

interface Props {
  shown: Shown;
  list: PagedList<ResultRow>;
  filter: RowView;
  selected: number;
  onSort: (column: string) => void;
  onOpen: (row: ResultRow) => void;
}

/** Chinese, Japanese and Korean characters take two cells. */
const cellsWide = (text: string): number =>
  text.length + (text.slice(0, 60).match(/[\u2e80-\ud7ff\uff00-\uff60]/g)?.length ?? 0);

/** Sized once from the first rows that arrive, so that columns hold still while the rows scroll. */
function useColumnEdges({ columns }: Shown, list: Props['list'], start: number): number[] {
  const [sample, setSample] = useState<ResultRow[]>([]);
  useEffect(() => {
    if (list.isCurrent) setSample(list.rows.flatMap((index) => list.item(index) ?? []));
  }, [list.isCurrent, list.rows.length > 1]);
  // The grid can go back to where it was left only once it is as wide as it was.
  const leftAt = useRef<number | undefined>(list.scrollLeft);
  useLayoutEffect(() => {
    if (sample.length === 0 || leftAt.current === undefined) return;
    list.scroller.current!.scrollLeft = leftAt.current;
    leftAt.current = undefined;
  }, [sample]);
  return useMemo(() => {
    let edge = start;
    const ends = columns.map(({ name }, column) => {
      const widest = Math.max(cellsWide(name) + 7, ...sample.map(({ cells }) => cellsWide(cells[column] ?? 'NULL')));
      return (edge += Math.round(clamp(widest * CHARACTER_WIDTH + 24, 72, 340)));
    });
    return [start, ...ends];
  }, [columns, sample, start]);
}

/** Only the rows and the columns in view exist. */
export function ResultGrid({ shown, list, filter, selected, onSort, onOpen }: Props) {
  const { columns, summary } = shown;
  const { sort } = filter;
  const wanted = wantedBy(filter.text);
  const numberWidth = Math.max(52, 9 * t('number', { count: list.total }).length + 24);
  const edges = useColumnEdges(shown, list, numberWidth);
  const inView = [...columns.keys()].filter(
    (column) => edges[column + 1]! > list.scrollLeft - 200 && edges[column]! < list.scrollLeft + list.width + 200,
  );
  const width = `${edges.at(-1)}px`;
  const gutter = { width: `${numberWidth}px` };
  const placed = (column: number) => ({
    'aria-colindex': column + 2,
    style: { left: `${edges[column]}px`, width: `${edges[column + 1]! - edges[column]!}px` },
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    const row = list.item(selected);
    const index = list.indexAfterKey(event.key, selected);
    if (index !== undefined) list.select(index);
    else if (event.key === 'Enter' && row && event.target === event.currentTarget) onOpen(row);
    else return;
    event.preventDefault();
  };

  return (
    <div
      class="scroller result-grid"
      ref={list.scroller}
      role="grid"
      tabIndex={0}
      aria-label={t('resultRows')}
      aria-busy={!list.isCurrent}
      aria-rowcount={list.total + 1}
      aria-colcount={columns.length + 1}
      aria-activedescendant={list.rows.includes(selected) && list.item(selected) ? `row-${selected}` : undefined}
      onScroll={list.onScroll}
      onKeyDown={onKeyDown}
    >
      <div class="grid-header" role="row" aria-rowindex={1} style={{ width }}>
        <span class="gutter muted" role="columnheader" aria-colindex={1} style={gutter}>
          {t('rowNumber')}
        </span>
        {inView.map((column) => {
          const { side, name, indicator } = columns[column]!;
          const direction = sort?.column !== name ? undefined : sort.descending ? 'descending' : 'ascending';
          return (
            <span key={column} class="cell" role="columnheader" aria-sort={direction} {...placed(column)}>
              <button class="row sort-button" title={t('sortByColumn', { column: name })} onClick={() => onSort(name)}>
                {!indicator && !summary.changes && (
                  <span class={`side-tag ${side}`} aria-hidden="true">
                    {TAGS[side]}
                  </span>
                )}
                <span class="truncated">{name}</span>
                {direction && <Icon name={direction === 'ascending' ? 'up' : 'down'} />}
              </button>
            </span>
          );
        })}
      </div>
      <div class="spacer" role="rowgroup" style={{ width, height: `${list.scrollHeight}px` }}>
        {list.rows.map((index) => {
          const row = list.item(index);
          return (
            row && (
              <div
                key={index}
                id={`row-${index}`}
                class={classes('grid-row', summary.changes && changeClass(row))}
                role="row"
                aria-rowindex={index + 2}
                aria-selected={index === selected}
                style={{ top: `${list.offsetOf(index)}px` }}
                onClick={() => list.select(index)}
                onDblClick={() => onOpen(row)}
              >
                <span
                  class={`gutter muted ${colourOf(summary, { key: row.key, index: row.group })}`}
                  role="rowheader"
                  aria-colindex={1}
                  style={gutter}
                >
                  {t('number', { count: index + 1 })}
                </span>
                {inView.map((column) => {
                  const cell = row.cells[column];
                  return (
                    <span
                      key={column}
                      class={classes('cell truncated', hasChanged(row, column) && 'changed')}
                      role="gridcell"
                      title={cell ? shorten(cell, 400) : undefined}
                      {...placed(column)}
                    >
                      {cell === null ? (
                        <span class="null">NULL</span>
                      ) : (
                        <Highlighted text={cell ?? ''} wanted={wanted} />
                      )}
                      {hasChanged(row, column) && <span class="visually-hidden"> {t('diffCellChanged')}</span>}
                    </span>
                  );
                })}
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
