import { SIDES, type Side } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import { partName, reducerId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import { around, type Measure, type Rect, type Sprite } from '../../timeline/scene';
import { link } from '../shapes';
import type { FlowLayout } from './layout';
import { node } from './splits';

const BAND_THICKNESS = 44;

/** How many records of a side the shuffle takes to a reducer. */
export type Volumes = (side: Side, reducer: number) => number;

/** The reducers and their part files. Where only some records are on stage, they carry the real volumes. */
export function reducersAndParts(moment: Moment, layout: FlowLayout, sent: Volumes, measure: Measure): Sprite[] {
  const showsVolume = !moment.cast.summary.whole && moment.reached('fetch');
  const boxes = layout.reducers.flatMap(({ reducer, frame }) => {
    const volume = showsVolume ? t('recordCount', { count: sent('left', reducer) + sent('right', reducer) }) : '';
    const part = { ...layout.columns.output, y: frame.y, height: frame.height };
    return [
      ...node(reducerId(reducer), frame, [t('reducer', { reducer }), volume], layout.spacing, measure),
      ...node(partName('r', reducer), part, [partName('r', reducer), ''], layout.spacing, measure),
    ];
  });
  return showsVolume ? [...boxes, ...bands(layout, sent)] : boxes;
}

/** One band from each side's mappers to each reducer, as thick as the share of all records that it carries. */
function bands({ files, reducers }: FlowLayout, sent: Volumes): Sprite[] {
  const counts = SIDES.flatMap((side) =>
    reducers.map(({ reducer, frame }) => ({ side, reducer, frame, count: sent(side, reducer) })),
  );
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  const routes = counts
    .filter(({ count }) => count > 0)
    .map((route) => ({ ...route, thickness: Math.max(1, (BAND_THICKNESS * route.count) / total) }));
  type Route = (typeof routes)[number];
  const thicknessOf = (some: Route[]): number => some.reduce((sum, { thickness }) => sum + thickness, 0);

  /** The bands that share a box lie side by side, about its middle. */
  const endAt = (frame: Rect, route: Route, shared: 'side' | 'reducer'): number => {
    const sharing = routes.filter((other) => other[shared] === route[shared]);
    return (
      frame.y +
      (frame.height - thicknessOf(sharing) + route.thickness) / 2 +
      thicknessOf(sharing.slice(0, sharing.indexOf(route)))
    );
  };

  return routes.map((route) => {
    const { side, reducer, frame, count, thickness } = route;
    const mappers = around(...files[side].splits.map((split) => split.frame('map')));
    const from = { x: mappers.x + mappers.width, y: endAt(mappers, route, 'side') };
    const to = { x: frame.x, y: endAt(frame, route, 'reducer') };
    return link(`band ${side} ${reducer}`, from, to, {
      classes: 'band',
      thickness,
      tooltip: t('recordCount', { count }),
    });
  });
}
