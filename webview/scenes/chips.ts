import { both, type Both, type Side } from '../../src/join/sides';
import { RULES } from '../../src/join/joinTypes';
import type { GroupDetail, GroupRow, SourceRecord } from '../../src/join/run/run';
import { t } from '../../src/messages';
import { shorten } from '../../src/messages/format';
import {
  cellsText,
  colourOf,
  labelOf,
  lineText,
  recordAt,
  recordName,
  recordsIn,
  recordsOf,
  saltedLabel,
  TAGS,
  type Cast,
} from '../timeline/cast';
import { changeText } from '../timeline/changes';
import { halfRowId, recordId } from '../timeline/ids';
import type { Measure, Rect, Sprite } from '../timeline/scene';
import { above, AT_REST, clamp, classes, label, type Extras } from './shapes';

const TOOLTIP_LENGTH = 400;
const SMALLEST_PILL = 28;
/** Where the key has no equal part, all records are in one group, so only its colour is shown. */
const BARE_PILL = 8;

/** Makes the sprites for records and rows, so that they look the same in every view. */
export class Chips {
  /** Keys share one width so that the values beside them line up, but an outsize key does not widen the others. */
  private readonly usualPill: number;
  private readonly widestPill: number;
  /** Which of the result's columns each half of a row shows. */
  private readonly inRow: Both<number[]>;

  constructor(
    private readonly cast: Cast,
    readonly measure: Measure,
    chipWidth: number,
  ) {
    this.inRow = both((side) => shownInRow(cast, side));
    const values = cast.groups.flatMap(recordsOf).map((record) => measure(shorten(recordName(cast, record)), 'text'));
    const isBare = cast.summary.keyColumns.left.length === 0;
    this.widestPill = isBare
      ? BARE_PILL
      : clamp(chipWidth - Math.max(...values) - 24, 0.48 * chipWidth, 0.7 * chipWidth);
    const widths = cast.groups.filter(({ keyless }) => !keyless).map((group) => this.widthOfKey(group));
    this.usualPill = Math.max(
      isBare ? BARE_PILL : SMALLEST_PILL,
      ...widths.filter((width) => width <= this.widestPill),
    );
  }

  private widthOfKey(group: GroupDetail): number {
    return Math.ceil(this.measure(shorten(this.keyText(group)), 'key')) + 12;
  }

  private pill(group: GroupDetail): number {
    return clamp(this.widthOfKey(group), this.usualPill, this.widestPill);
  }

  colour(group: GroupDetail): string {
    return colourOf(this.cast.summary, group);
  }

  keyText(group: GroupDetail): string {
    return saltedLabel(this.cast.summary, group) ?? t('noKey');
  }

  /** Without its salt, which is no part of a row. */
  protected plainKeyText(group: GroupDetail): string {
    return labelOf(this.cast.summary, group.key) ?? t('noKey');
  }

  /** Before it is `keyed`, a record is only a line of text. */
  record(group: GroupDetail, record: SourceRecord, rect: Rect, keyed: boolean, extras: Extras = {}): Sprite {
    const { summary } = this.cast;
    const { side, line, part } = record;
    const rawText = lineText(summary, record);
    return {
      ...AT_REST,
      ...rect,
      id: recordId(record),
      kind: 'record',
      side,
      keyText: this.keyText(group),
      text: recordName(this.cast, record),
      rawText,
      tag: TAGS[side],
      reveal: keyed ? 1 : 0,
      pill: keyed ? this.pill(group) : 0,
      path: [recordId(record)],
      tooltip: `${part ?? summary.tables[side].name}${line === undefined ? '' : `:${line}`}\n${shorten(rawText, TOOLTIP_LENGTH)}`,
      target: line === undefined ? undefined : { place: { side, line, part } },
      ...extras,
      classes: classes(this.colour(group), extras.classes),
    };
  }

  /** The dashed stand-in for a partner that is not there. */
  absent(id: string, side: Side, rect: Rect, extras: Extras = {}, text = 'NULL'): Sprite {
    return {
      ...AT_REST,
      ...rect,
      id,
      kind: 'record',
      side,
      keyText: '',
      text,
      ...extras,
      classes: classes('absent', extras.classes),
    };
  }

  /** A row of the result: copies of its records, which fly in from `origins` and dock side by side. */
  row(group: GroupDetail, row: GroupRow, rect: Rect, origins: Partial<Both<Rect>> = {}, extras: Extras = {}): Sprite[] {
    if (this.cast.summary.changes) return [this.diffRow(group, row, rect, origins, extras)];
    const halves = this.halves(rect);
    return halves.map(([side, half]) => ({
      ...AT_REST,
      ...half,
      id: halfRowId(group, row, side),
      kind: 'record',
      side,
      keyText: this.plainKeyText(group),
      text: row[side] === null ? 'NULL' : this.halfText(group, row, side),
      pill: side === 'left' ? this.pill(group) : 0,
      from: origins[side] && { ...origins[side], pill: row[side] === null ? 0 : this.pill(group) },
      during: [0.3, 1],
      path: this.path(group, row),
      tooltip: shorten(row.cells.map((cell) => cell ?? 'NULL').join(', '), TOOLTIP_LENGTH),
      ...extras,
      classes: classes('output', this.colour(group), row[side] === null && 'absent', extras.classes),
    }));
  }

  /** A diff's row has only one record, and says what became of it. */
  private diffRow(group: GroupDetail, row: GroupRow, rect: Rect, origins: Partial<Both<Rect>>, extras: Extras): Sprite {
    const side = row.left === null ? 'right' : 'left';
    const [keyText, pill] = [this.plainKeyText(group), this.pill(group)];
    return {
      ...AT_REST,
      ...rect,
      id: halfRowId(group, row, side),
      kind: 'record',
      side,
      keyText,
      text: changeText(this.cast, group, row),
      pill,
      from: origins[side] && { ...origins[side], pill },
      during: [0.3, 1],
      path: this.path(group, row),
      tooltip: shorten(cellsText(row.cells), TOOLTIP_LENGTH),
      ...extras,
      classes: classes('output', this.colour(group), extras.classes),
    };
  }

  /** The names of the columns that a row's halves show, for the line over it. */
  rowHeadings(id: string, row: Rect): Sprite[] {
    return this.halves(row).map(([side, half]) => {
      const names = this.inRow[side].map((at) => this.cast.columns[at]!.name).join(', ');
      const indent = side === 'left' ? this.usualPill + 3 : 7;
      const line = above({ ...half, x: half.x + indent, width: half.width - indent });
      return label(`${id} ${side}`, names, line, { classes: 'muted', tooltip: names });
    });
  }

  /** The records whose path a row lies on. */
  path(group: GroupDetail, row: GroupRow): string[] {
    return recordsIn(this.cast, group, row).map(recordId);
  }

  private halves(rect: Rect): [Side, Rect][] {
    if (!RULES[this.cast.options.type].rightColumns) return [['left', rect]];
    const width = Math.round(this.usualPill + (rect.width - this.usualPill) * 0.5);
    return [
      ['left', { ...rect, width }],
      ['right', { ...rect, x: rect.x + width, width: rect.width - width }],
    ];
  }

  private halfText(group: GroupDetail, row: GroupRow, side: Side): string {
    if (this.inRow[side].length > 0) return cellsText(this.inRow[side].map((at) => row.cells[at] ?? null));
    const record = recordAt(this.cast, group, side, row[side]);
    return record && (this.cast.shown[side].length === 0 || this.cast.summary.shared)
      ? recordName(this.cast, record)
      : '';
  }
}

/** A row shows the cells that its records did or, if the result leaves those out, the first that it has. */
function shownInRow({ columns, shown }: Cast, side: Side): number[] {
  // The key has a place of its own in a row, and the indicator belongs to neither half.
  const own = [...columns.entries()].filter(
    ([, column]) => column.side === side && column.twin === undefined && !column.indicator,
  );
  const same = own.filter(([, { index }]) => shown[side].includes(index));
  return (same.length > 0 ? same : own.slice(0, 1)).map(([at]) => at);
}
