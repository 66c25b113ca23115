import type { GroupDetail } from '../../../src/join/run/run';
import type { Both } from '../../../src/join/sides';
import type { Cast } from '../../timeline/cast';
import type { Moment } from '../../timeline/moment';
import type { Viewport } from '../../timeline/scene';
import {
  HEADER_HEIGHT,
  layOutColumns,
  pictureWidth,
  SPACINGS,
  WHOLE_PIPELINE,
  type Columns,
  type Spacing,
} from './columns';
import { facingRow, layOutReducers, type ReduceLayout } from './reducers';
import { layOutFiles, type FileLayout } from './splits';

export interface FlowLayout extends Omit<ReduceLayout, 'bottom'> {
  width: number;
  height: number;
  hasHeader: boolean;
  columns: Columns;
  spacing: Spacing;
  files: Both<FileLayout>;
}

/**
 * Where everything stands. Each group leaves room for the full join's rows, so nothing moves with the time or the type.
 * That room would answer Predict first, so there a group grows only as its rows are written.
 */
export function flowLayout(cast: Cast, viewport: Viewport): (moment: Moment) => FlowLayout {
  const width = pictureWidth(viewport.width);
  const hasHeader = viewport.width >= WHOLE_PIPELINE;
  const columns = layOutColumns(width);
  const layOut = (spacing: Spacing, rowsOf: (group: GroupDetail) => number): FlowLayout => {
    const { files, bottom } = layOutFiles(cast, columns, spacing, !hasHeader);
    const reduce = layOutReducers(cast, columns, spacing, rowsOf);
    return { ...reduce, width, height: Math.max(bottom, reduce.bottom) + 4, hasHeader, columns, spacing, files };
  };
  const reserved = ({ pairings, rows }: GroupDetail): number =>
    cast.concealsTotal ? 0 : pairings.full.length + Number(rows.full > pairings.full.length);

  const layouts = SPACINGS.map((spacing) => layOut(spacing, reserved));
  const room = viewport.height - (hasHeader ? HEADER_HEIGHT : 0);
  const layout = layouts.find(({ height }) => height <= room) ?? layouts.at(-1)!;
  return (moment) => {
    const { group, row } = moment.step;
    const written = (each: GroupDetail): number => moment.emitted(each).length + Number(moment.reached('rest', each));
    const now = cast.concealsTotal ? layOut(layout.spacing, written) : layout;
    if (!group || !row) return now;
    const facing = facingRow(now.groups.get(group)!, row, written(group) - 1);
    return { ...now, groups: new Map(now.groups).set(group, facing) };
  };
}
