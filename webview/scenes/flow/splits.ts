import { both, SIDES, type Both, type Side } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import { lineText, shownHeading, type Cast, type StagedGroup, type StagedRecord } from '../../timeline/cast';
import { fileId, lineId, mapperId, splitId, titleOf } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import type { Measure, Rect, Sprite } from '../../timeline/scene';
import type { Chips } from '../chips';
import { box, CHIP_HEIGHT, classes, label, labelPair, ROW, rowAt } from '../shapes';
import { GAP, PADDING, RUN_GAP, type Columns, type Spacing } from './columns';

/** A record on stage, with its group. */
export interface Traveller {
  group: StagedGroup;
  record: StagedRecord;
}

/** One side's records on stage, in the order of their file, and then their copies. */
export const travellersOf = (groups: StagedGroup[], side: Side): Traveller[] =>
  groups
    .flatMap((group) => group.records[side].map((record) => ({ group, record })))
    .sort((a, b) => (a.record.copy ?? 0) - (b.record.copy ?? 0) || a.record.row - b.record.row);

const isOriginal = ({ record }: Traveller): boolean => !record.copy;

/** A split and its mapper, side by side. */
export interface Split {
  side: Side;
  mapper: number;
  /** As `travellersOf` orders them. */
  travellers: Traveller[];
  frame(column: 'input' | 'map'): Rect;
  slot(column: 'input' | 'map', n: number): Rect;
}

export interface FileLayout {
  /** Before it is cut. */
  whole: Rect;
  line(n: number): Rect;
  /** Those that have a record on stage. */
  splits: Split[];
  hiddenRecords: number;
  hiddenMappers: number;
}

/** Mappers are numbered through the left input and then the right. */
export const firstMapper = ({ summary }: Cast, side: Side): number =>
  side === 'left' ? 0 : summary.sides.left.mappers;

/** Until they are cut, the files can stand `abreast`, so that a low stage shows both. */
export function layOutFiles(
  cast: Cast,
  columns: Columns,
  { pitch, title }: Spacing,
  abreast: boolean,
): { files: Both<FileLayout>; bottom: number } {
  const lineIn = ({ x, y, width }: Rect, n: number): Rect =>
    rowAt(x + PADDING, y + title + (pitch - CHIP_HEIGHT) / 2 + n * pitch, width - 2 * PADDING);
  let [wholeTop, top] = [1, 1];

  const files = both((side): FileLayout => {
    const all = travellersOf(cast.groups, side);
    const lines = all.filter(isOriginal).length;
    const mappers = all.length > 0 ? [...new Set(all.map(({ record }) => record.mapper))] : [firstMapper(cast, side)];
    const splits = mappers.map((mapper): Split => {
      const travellers = all.filter(({ record }) => record.mapper === mapper);
      const runs = new Set(travellers.map(({ group }) => group.reducer)).size;
      const y = top;
      const height = title + travellers.length * pitch + Math.max(0, runs - 1) * RUN_GAP + 4;
      top += height + GAP;
      const frame = (column: 'input' | 'map'): Rect => ({ ...columns[column], y, height });
      return { side, mapper, travellers, frame, slot: (column, n) => lineIn(frame(column), n) };
    });

    const hiddenRecords = cast.summary.sides[side].records - lines;
    const hiddenMappers = Math.max(0, cast.summary.sides[side].mappers - splits.length);
    const corner = abreast
      ? { ...columns[side === 'left' ? 'input' : 'map'], y: 1 }
      : { ...columns.input, y: wholeTop };
    const whole = { ...corner, height: title + lines * pitch + 4 };
    const gap = hiddenRecords + hiddenMappers > 0 ? ROW - GAP : GAP;
    wholeTop += whole.height + GAP + gap;
    top += gap;
    return { whole, line: (n) => lineIn(whole, n), splits, hiddenRecords, hiddenMappers };
  });
  return { files, bottom: top - 2 * GAP };
}

/** A box with a title, and perhaps a few more words at the title's end. */
export function node(
  id: string,
  frame: Rect,
  words: [string, string],
  spacing: Spacing,
  measure: Measure,
  titleId = titleOf(id),
): Sprite[] {
  const line = { x: frame.x + 8, y: frame.y + 2, width: frame.width - 16, height: spacing.title - 2 };
  return [box(id, frame, { classes: 'node' }), ...labelPair(titleId, words, line, measure)];
}

/** A record as a line of its file. */
export function fileLine(moment: Moment, { group, record }: Traveller, rect: Rect, chips: Chips): Sprite {
  const { path, tooltip, target } = chips.record(group, record, rect, false);
  const isCurrent = moment.uses(group, record.side, group.records[record.side].indexOf(record));
  const look = { font: 'data' as const, path, tooltip, target, classes: classes(isCurrent && 'current') };
  return label(lineId(record), lineText(moment.cast.summary, record), { ...rect, x: rect.x + 2 }, look);
}

/** The words under a box, for what is not on stage. */
export const under = (id: string, text: string, { x, y, width, height }: Rect): Sprite =>
  label(id, text, rowAt(x + 8, y + height, width - 8), { classes: 'muted' });

/** The files with their lines and, once they are cut, the splits and their mappers. */
export function inputs(moment: Moment, files: Both<FileLayout>, spacing: Spacing, chips: Chips): Sprite[] {
  const { cast } = moment;
  const isCut = moment.reached('splits');
  return SIDES.flatMap((side) => {
    const { whole, splits, hiddenRecords, hiddenMappers } = files[side];
    const { name } = cast.summary.tables[side];
    const { mappers, records } = cast.summary.sides[side];
    const draw = (id: string, frame: Rect, words: [string, string], titleId?: string): Sprite[] =>
      node(id, frame, words, spacing, chips.measure, titleId);

    const boxes = splits.flatMap((split, n) => {
      const { mapper } = split;
      const titleId = n === 0 ? fileId(side) : undefined;
      if (!isCut) return n === 0 ? draw(splitId(side, mapper), whole, [name, records === 0 ? '0' : ''], titleId) : [];
      const share = mappers > 1 ? `${mapper - firstMapper(cast, side) + 1}/${mappers}` : '';
      const title = t('mappers', { first: mapper, count: Math.min(1, mappers) });
      const detail = moment.reached('spill') ? t('onDisk') : moment.reached('tag') ? shownHeading(cast, side) : '';
      return [
        ...draw(splitId(side, mapper), split.frame('input'), [name, share], titleId),
        ...draw(mapperId(side, mapper), split.frame('map'), [title, split.travellers.length > 0 ? detail : '']),
      ];
    });

    let nth = 0;
    const lines = splits.flatMap((split) =>
      split.travellers
        .filter(isOriginal)
        .map((traveller, n) =>
          fileLine(moment, traveller, isCut ? split.slot('input', n) : files[side].line(nth++), chips),
        ),
    );

    const last = splits.at(-1)!;
    const more = [
      hiddenRecords > 0 &&
        under(`more ${side}`, t('more', { count: hiddenRecords }), isCut ? last.frame('input') : whole),
      hiddenMappers > 0 &&
        isCut &&
        under(`more mappers ${side}`, t('moreMappers', { count: hiddenMappers }), last.frame('map')),
    ];
    return [...boxes, ...lines, ...more.filter((sprite) => sprite !== false)];
  });
}
