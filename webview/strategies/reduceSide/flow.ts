import { Chips } from '../../scenes/chips';
import { reducersAndParts, type Volumes } from '../../scenes/flow/backdrop';
import { flowHeader, HEADER_HEIGHT, layOutColumns, pictureWidth } from '../../scenes/flow/columns';
import { flowLayout, type FlowLayout } from '../../scenes/flow/layout';
import { chipWidthIn } from '../../scenes/flow/reducers';
import { reducing } from '../../scenes/flow/reducing';
import { inputs } from '../../scenes/flow/splits';
import { resultScene } from '../../scenes/result';
import type { Cast } from '../../timeline/cast';
import type { Moment } from '../../timeline/moment';
import { around, type Rect, type Scene, type Sprite, type Viewport } from '../../timeline/scene';
import { isReduced } from '../../timeline/ways';
import { journeys } from './journeys';

/** What another strategy with a shuffle changes in the picture. */
interface Variation {
  chipsAt?: (moment: Moment, chipWidth: number) => Chips;
  more?: (moment: Moment, layout: FlowLayout) => Sprite[];
}

/** Input, map, shuffle, reduce and output, side by side. */
export function reduceSideFlow(
  cast: Cast,
  viewport: Viewport,
  { chipsAt, more }: Variation = {},
): (moment: Moment) => Scene {
  const layoutAt = flowLayout(cast, viewport);
  const chipWidth = chipWidthIn(layOutColumns(pictureWidth(viewport.width)));
  const usualChips = new Chips(cast, viewport.measure, chipWidth);
  const { sides, reducers } = cast.summary;
  const sent: Volumes = (side, reducer) =>
    cast.report?.reducers[reducer]!.records[side] ??
    sides[side].perReducer[reducer]! + (reducer === reducers - 1 ? sides[side].keyless : 0);
  const reduced = cast.groups.filter(isReduced);
  const elsewhere = cast.groups.filter((group) => !isReduced(group) && group.output.length > 0);

  return (moment) => {
    const layout = layoutAt(moment);
    const chips = chipsAt?.(moment, chipWidth) ?? usualChips;
    const header = layout.hasHeader ? flowHeader(moment, layout.columns) : undefined;
    const room = { ...viewport, height: viewport.height - (header ? HEADER_HEIGHT : 0) };
    // Where the part files cannot all be seen, their rows gather at the end.
    const { y, height } = layout.reducers.at(-1)!.frame;
    const showsAllParts = header && y + height <= room.height && elsewhere.length === 0;
    if (moment.step.station === 'output' && !showsAllParts) return { ...resultScene(cast, room), header };

    const groups = moment.reached('group') ? reduced : [];
    const parts = [
      ...groups.map((group) => reducing(moment, group, layout.groups.get(group)!, chips)),
      ...journeys(moment, layout, chips),
    ];
    return {
      width: layout.width,
      height: layout.height,
      header,
      sprites: [
        ...inputs(moment, layout.files, layout.spacing, chips),
        ...reducersAndParts(moment, layout, sent, viewport.measure),
        ...(more?.(moment, layout) ?? []),
        ...parts.flatMap(({ behind }) => behind),
        ...parts.toReversed().flatMap(({ inFront }) => inFront),
      ],
      focus: focusOf(moment, layout),
    };
  };
}

export function focusOf({ step: { station, group } }: Moment, { columns, groups, spacing }: FlowLayout): Rect {
  if (group) {
    const { frame } = groups.get(group)!;
    // With the reducer's name, if this is its first group.
    const top = { y: frame.y - spacing.title, height: frame.height + spacing.title };
    return around({ ...columns.reduce, ...top }, { ...columns.output, ...top });
  }
  if (station === 'input' || station === 'map') return around(columns.input, columns.map);
  return around(columns.reduce, station === 'shuffle' ? columns.map : columns.output);
}
