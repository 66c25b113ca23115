// The picture of a whole run, as a pure function of its counts and the room that there is.
import { SIDES } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import type { Viewport } from '../../timeline/scene';
import { inputs } from './inputs';
import { together, type Box, type Drawing, type Mark } from './marks';
import { outputs, rowScale } from './outputs';
import { label, LINE, MARGIN, planOf, type Plan } from './plan';
import { unsorted, type Subject } from './subject';
import { tasks } from './tasks';
import { dealtKeys } from './traffic';
import { droppedOf, rowsOf } from './words';

const SWATCH = 11;
/** On a phone, this leaves room for the heading before it. */
const LEAST_SHUFFLE_X = 62;
/** Bands lie under boxes, and words over both. */
const LAYERS: Mark['shape'][] = ['band', 'box', 'label'];

export function pictureOf(subject: Subject, viewport: Viewport): Drawing {
  const { type, traffic } = subject;
  const plan = planOf(type ? subject : { ...subject, traffic: unsorted(traffic) }, viewport);
  const { marks, spots } = together([
    { marks: [...headings(plan), ...legend(plan)] },
    inputs(plan),
    tasks(plan),
    type ? outputs(plan, type) : { marks: unknownOutput(plan) },
  ]);
  const rows = [...new Set(spots.map(({ row }) => row))];
  return {
    marks: LAYERS.flatMap((shape) => marks.filter((mark) => mark.shape === shape)),
    spots: rows.flatMap((row) => spots.filter((spot) => spot.row === row)),
  };
}

/** The names of the two middle columns, each with a word on what happens there. */
function stagesOf({ summary: { reducers }, traffic: { report } }: Plan): [name: string, detail: string][] {
  if (report?.held) {
    return [
      [t('wholeNoShuffle'), t('wholeCache')],
      [t('map'), t('wholeLookUp')],
    ];
  }
  const byHash = reducers > 1 ? t('wholeByHash', { reducers }) : t('wholeOneReducer');
  return [
    [t('shuffle'), report?.filter ? t('wholeFiltered') : dealtKeys(report).length > 0 ? t('wholeSalted') : byHash],
    [t('wholeReduce'), t('wholeTilesAre')],
  ];
}

function headings(plan: Plan): Mark[] {
  const { columns, records, lots, type, width } = plan;
  const shuffleX = Math.max(LEAST_SHUFFLE_X, 0.46 * columns.tasks.x);
  const all = [
    { x: columns.input.x, name: t('input'), detail: t('recordCount', { count: records }) },
    ...stagesOf(plan).map(([name, detail], n) => ({ x: n === 0 ? shuffleX : columns.tasks.x, name, detail })),
    { x: columns.output.x, name: t('output'), detail: type ? t('rowCount', { count: rowsOf(lots, type) }) : '' },
  ];
  return all.flatMap(({ x, name, detail }, n) => {
    const room = (all[n + 1]?.x ?? width) - x - 10;
    return [
      ...label(plan, `heading ${n}`, [name, ''], { x, y: 18, room: room + 6, font: 'heading' }),
      ...label(plan, `detail ${n}`, [detail, ''], { x, y: 18 + LINE, room, look: 'muted' }),
    ];
  });
}

function legend(plan: Plan): Mark[] {
  const { type, lots, height, width, measure } = plan;
  if (!type) return [];
  const entries: [string, Pick<Box, 'look' | 'foot' | 'isHatched'>][] = [
    [t('wholeMatched'), { look: 'left', foot: 0.5 }],
    [t('wholeAlone'), { look: 'unknown alone' }],
    [t('wholeJoined'), { look: 'joined' }],
  ];
  if (droppedOf(lots, type) > 0) entries.push([t('wholeDropped'), { look: 'unknown alone dropped', isHatched: true }]);
  const copied = SIDES.find((side) => plan.lanes.some(({ copies }) => copies[side] > 0));
  if (copied) entries.push([t('wholeCopy'), { look: `${copied} copy` }]);
  const y = height - 6;
  let x = MARGIN;
  const marks = entries.flatMap(([text, swatch], n): Mark[] => {
    const start = x;
    x += SWATCH + 5 + measure(text, 'text') + MARGIN;
    if (x > width + MARGIN) return [];
    return [
      { shape: 'box', id: `swatch ${n}`, x: start, y: y - SWATCH + 1, width: SWATCH, height: SWATCH, ...swatch },
      ...label(plan, `legend ${n}`, [text], { x: start + SWATCH + 5, y, room: width, look: 'muted' }),
    ];
  });
  const times = plan.scale / rowScale(plan, type);
  if (times < 1.05) return marks;
  const rounded = Number(times.toPrecision(2));
  const note = [t('wholeShrunk', { times: rounded }), t('wholeShrunkBriefly', { times: rounded })];
  return [...marks, ...label(plan, 'shrunk', note, { x: width - MARGIN, y, room: width - x, anchor: 'end' })];
}

function unknownOutput(plan: Plan): Mark[] {
  const { x, y, height } = plan.columns.output;
  const rect = { x, y: y + height / 4, width: plan.width - MARGIN - x, height: height / 2 };
  const middle = { x: x + rect.width / 2, y: y + height / 2 + 5, room: rect.width, anchor: 'middle' } as const;
  return [
    { shape: 'box', id: 'unknown', look: 'unknown alone dropped', ...rect },
    ...label(plan, 'question', ['?'], { ...middle, font: 'heading' }),
  ];
}
