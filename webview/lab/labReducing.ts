import type { Cell } from '../../src/join/keys/keys';
import type { SourceRecord } from '../../src/join/run/run';
import type { Remark } from '../../src/lab/attempt';
import { t, translate } from '../../src/messages';
import { shorten } from '../../src/messages/format';
import type { Chips } from '../scenes/chips';
import type { GroupLayout } from '../scenes/flow/reducers';
import type { Layers } from '../scenes/flow/reducing';
import { above, AT_REST, box, classes, dot, label, type Extras, type Point } from '../scenes/shapes';
import { cellsText } from '../timeline/cast';
import { groupId, halfRowId, recordId, restId } from '../timeline/ids';
import type { Moment } from '../timeline/moment';
import { around, type Rect, type Sprite } from '../timeline/scene';
import type { LabCast, StagedCall } from './labCast';
import { missingId } from './labStory';

/** The strip of a row that has its key's colour. */
const STRIP = 8;

/** Whether the call that is running has yet to take this value from its iterator. */
export function isWaiting({ step }: Moment, { calls }: LabCast, record: SourceRecord): boolean {
  const staged = calls.find(({ group }) => group === step.group);
  if (!staged || step.beat === 'receive') return false;
  const { taken } = step.row ? staged.call.rows[step.row.index]! : staged.call;
  return staged.values.indexOf(record) >= taken;
}

/** A dot that tells of what was logged or thrown there, if anything was. */
export function remarkDot(id: string, remarks: Remark[], at: Point): Sprite[] {
  if (remarks.length === 0) return [];
  const tooltip = remarks.map(({ text }) => translate(text)).join('\n');
  const look = classes('remark', remarks.some(({ kind }) => kind === 'error') && 'thrown');
  return [dot(`remark ${id}`, at, 4, { tooltip, classes: look })];
}

/** One call of the student's `reduce`: its values as they were emitted, its rows, and then its mark. */
export function reducingBy(
  moment: Moment,
  cast: LabCast,
  staged: StagedCall,
  layout: GroupLayout,
  chips: Chips,
): Layers {
  const { group, call, values } = staged;
  const isActive = moment.step.group === group;
  const isMarked = moment.reached('rest', group);
  const mark = isMarked && (call.isRight ? 'right' : 'wrong');
  const line = above(around(layout.slot('left', 0), layout.slot('right', 0)));
  const hidden = call.size.left + call.size.right - values.length;
  const remarks = cast.run.remarks.filter(({ at }) => at && 'key' in at && at.key === call.key);

  const behind = [
    box(groupId(group), layout.frame, {
      classes: classes('group', chips.colour(group), isActive && 'active', mark),
      target: { key: group.key },
    }),
    label(
      `call ${group.index}`,
      `reduce("${shorten(call.key, 16)}", values)`,
      { ...line, width: line.width - 28 },
      {
        font: 'data',
        classes: classes(!isActive && 'muted'),
      },
    ),
    mark
      ? label(`mark ${group.index}`, call.isRight ? '✓' : '✗', line, { font: 'heading', anchor: 'end', classes: mark })
      : [],
    remarkDot(groupId(group), moment.reached('receive', group) ? remarks : [], {
      x: line.x + line.width - 22,
      y: line.y + line.height / 2,
    }),
    values.map((record, n) => {
      const { json } = cast.pairs.get(record)!;
      const slot = layout.slot('right', n);
      const rect = { ...slot, x: slot.x - 14, width: slot.width + 14 };
      return label(`value ${recordId(record)}`, json, rect, {
        classes: 'muted',
        tooltip: json,
        path: [recordId(record)],
      });
    }),
    hidden > 0 ? more(`more ${group.index}`, hidden, layout.slot('left', values.length)) : [],
    isMarked ? afterRows(staged, layout) : [],
  ].flat();

  const inFront = moment.emitted(group).map((row) => {
    const { taken, isWrong } = call.rows[row.index]!;
    return rowChip(halfRowId(group, row, 'left'), row.cells, layout.output(row.index), isWrong ? '✗' : undefined, {
      pill: STRIP,
      from: layout.slot('left', Math.max(0, Math.min(taken, values.length) - 1)),
      classes: classes('output', chips.colour(group), isWrong && 'wrong', row === moment.step.row && 'current'),
    });
  });
  return { behind, inFront };
}

/** The rows that are not on stage, and those that never came. */
function afterRows(staged: StagedCall, layout: GroupLayout): Sprite[] {
  const { group, call, missing } = staged;
  const shown = group.output.length;
  const rest = call.rowCount > shown ? [more(restId(group), call.rowCount - shown, layout.output(shown))] : [];
  const absent = missing.map((cells, n) =>
    rowChip(missingId(staged, n), cells, layout.output(shown + rest.length + n), '?', { classes: 'missing' }),
  );
  return [...rest, ...absent];
}

const more = (id: string, count: number, at: Rect): Sprite =>
  label(id, t('more', { count }), { ...at, x: at.x + 2 }, { classes: 'muted' });

function rowChip(id: string, cells: Cell[], rect: Rect, tag: string | undefined, extras: Extras): Sprite {
  const text = cellsText(cells);
  return {
    ...AT_REST,
    ...rect,
    ...extras,
    id,
    kind: 'record',
    side: 'left',
    keyText: '',
    text,
    tag,
    tooltip: shorten(text, 400),
  };
}
