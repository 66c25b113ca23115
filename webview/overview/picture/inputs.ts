import { sideNames } from '../../../src/join/sideNames';
import { both, SIDES, type Side } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import type { Rect } from '../../timeline/scene';
import { band, stackFrom, together, type Band, type Box, type Drawing } from './marks';
import { INPUT_LABEL, label, LINE, MARGIN, type Plan } from './plan';
import { totalOf } from './subject';
import { percent } from './words';

/** The two inputs, and the bands in which their records reach each lane. */
export function inputs(plan: Plan): Drawing {
  const { columns, scale, lots } = plan;
  const { x, y, width, height } = columns.input;
  const bars = both((side): Rect => {
    const tall = totalOf(lots)[side] * scale;
    return { x, width, height: tall, y: isUpper(plan, side) ? y + INPUT_LABEL : y + height - INPUT_LABEL - tall };
  });
  return together(SIDES.flatMap((side) => [{ marks: bands(plan, side, bars[side]) }, input(plan, side, bars[side])]));
}

/** A filtered side is the lower one, so that what is ruled out passes under everything else. */
const isUpper = ({ traffic }: Plan, side: Side): boolean => side !== (traffic.report?.filter?.side ?? 'right');

function bands({ lanes, scale }: Plan, side: Side, bar: Rect): Band[] {
  const next = stackFrom(bar);
  const all = lanes.flatMap(({ id, lots, strata, copyRects }) => {
    const height = totalOf(lots)[side] * scale;
    const copies = copyRects[side];
    const arrival = { ...copies, height, y: side === 'left' ? strata.leftOnly.y : copies.y - height };
    return [
      band(`sent ${side} ${id}`, side, next(height), arrival),
      band(`copied ${side} ${id}`, `${side} copy`, { ...bar, height: Math.min(bar.height, copies.height) }, copies),
    ];
  });
  return all.filter(({ toHeight }) => toHeight > 0);
}

function input(plan: Plan, side: Side, bar: Rect): Drawing {
  const { summary, lots, type, columns } = plan;
  const kind = `${side}Only` as const;
  const [count, alone] = [totalOf(lots)[side], lots[kind][side]];
  const [file, of] = [sideNames(summary.tables)[side], summary.sides[side].records];
  const matchedWidth = bar.width * (1 - alone / count);
  const boxes: Box[] = [
    { shape: 'box', id: `input ${side} matched`, look: `${side} solid`, ...bar, width: matchedWidth },
    {
      shape: 'box',
      id: `input ${side} alone`,
      look: `${side} alone`,
      ...bar,
      x: bar.x + matchedWidth,
      width: bar.width - matchedWidth,
    },
  ];

  const top = isUpper(plan, side) ? bar.y - INPUT_LABEL : bar.y + bar.height + 2;
  const place = { x: bar.x, room: columns.tasks.x - bar.x - MARGIN };
  const records = count < of ? t('wholeSomeRecords', { count, of }) : t('recordCount', { count });
  const number = t('number', { count });
  const misses = type && alone > 0 ? [t('wholeMisses', { share: percent(alone, count) })] : [];
  const titles = misses.length > 0 ? [`${file} · ${number}`, file] : [file];
  const facts = [...misses, records, number];
  return {
    marks: [
      ...boxes.filter(({ width }) => width > 0),
      ...label(plan, `input ${side} name`, titles, { ...place, y: top + LINE - 2, font: 'key' }),
      ...label(plan, `input ${side} count`, facts, { ...place, y: top + 2 * LINE - 2, look: 'muted' }),
    ],
    spots: [
      {
        ...bar,
        id: `input ${side}`,
        row: `input ${side}`,
        y: Math.min(top, bar.y),
        height: bar.height + INPUT_LABEL,
        lines: [file, records, ...(type ? [t('wholeAloneCount', { count: alone })] : [])],
        leadsTo: alone > 0 ? { kind } : undefined,
      },
    ],
  };
}
