import { both, SIDES, type Side } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import type { Rect } from '../../timeline/scene';
import { band, stackFrom, together, type Band, type Box, type Drawing } from './marks';
import { label, LINE, MARGIN, type Plan } from './plan';
import { totalOf } from './subject';
import { percent } from './words';

const CAPTION = 2 * LINE + 5;

/** The two inputs, and the bands in which their records reach each lane. */
export function inputs(plan: Plan): Drawing {
  const { columns, scale, lots } = plan;
  const { x, y, width, height } = columns.input;
  const bars = both((side): Rect => {
    const tall = totalOf(lots)[side] * scale;
    return { x, width, height: tall, y: side === 'left' ? y + CAPTION : y + height - CAPTION - tall };
  });
  return together(SIDES.flatMap((side) => [{ marks: bands(plan, side, bars[side]) }, input(plan, side, bars[side])]));
}

function bands({ lanes, scale }: Plan, side: Side, bar: Rect): Band[] {
  const next = stackFrom(bar);
  return lanes.flatMap(({ id, lots, rect }) => {
    const height = totalOf(lots)[side] * scale;
    const arrival = { ...rect, height, y: side === 'left' ? rect.y : rect.y + rect.height - height };
    return height > 0 ? band(`sent ${side} ${id}`, side, next(height), arrival) : [];
  });
}

function input(plan: Plan, side: Side, bar: Rect): Drawing {
  const { summary, lots, type, columns } = plan;
  const kind = `${side}Only` as const;
  const [count, alone] = [totalOf(lots)[side], lots[kind][side]];
  const [file, of] = [summary.tables[side].name, summary.sides[side].records];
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

  const top = side === 'left' ? bar.y - CAPTION : bar.y + bar.height + 2;
  const place = { x: bar.x, room: columns.tasks.x - bar.x - MARGIN };
  const records = count < of ? t('wholeSomeRecords', { count, of }) : t('recordCount', { count });
  const number = t('number', { count });
  const misses = type && alone > 0 ? [t('wholeMisses', { share: percent(alone, count) })] : [];
  const facts = [[records, ...misses].join(' · '), [number, ...misses].join(' · '), number];
  return {
    marks: [
      ...boxes.filter(({ width }) => width > 0),
      ...label(plan, `input ${side} name`, [file], { ...place, y: top + LINE - 2, font: 'key', look: `name ${side}` }),
      ...label(plan, `input ${side} count`, facts, { ...place, y: top + 2 * LINE - 2, look: 'muted' }),
    ],
    spots: [
      {
        ...bar,
        id: `input ${side}`,
        row: `input ${side}`,
        y: Math.min(top, bar.y),
        height: bar.height + CAPTION,
        lines: [file, records, ...(type ? [t('wholeAloneCount', { count: alone })] : [])],
        leadsTo: alone > 0 ? { kind } : undefined,
      },
    ],
  };
}
