import { JOIN_TYPES, rowKindOf, RULES, type JoinType, type Pairing } from '../../src/join/joinTypes';
import type { GroupDetail, GroupRow } from '../../src/join/run/run';
import { sideNames } from '../../src/join/sideNames';
import { message, type Message } from '../../src/messages';
import { labelOf, lengthOf, nthRow, rowsTold, type Cast } from './cast';
import { namesIn } from './groupSteps';
import { CURSOR_ID, restId, rowIds } from './ids';
import type { Step, Story } from './story';

/**
 * What a join type emits where the full join emits this row, if anything.
 * A left record that is emitted without its partners is counted at its first pair.
 */
export function counterpart(cast: Cast, group: GroupDetail, row: GroupRow, type: JoinType): Pairing | undefined {
  const { matched, unmatched } = RULES[type];
  if (rowKindOf(group, row) !== 'matched') return unmatched[row.left === null ? 'right' : 'left'] ? row : undefined;
  if (matched === 'pairs') return row;
  const before = nthRow(cast, group, (cast.excerpt ? row.index : group.output.indexOf(row)) - 1);
  const isFirst = group.partnered ? before?.left !== row.left : row.right === 0;
  return matched === 'left once' && isFirst ? { left: row.left, right: null } : undefined;
}

/** Walks the rows of the full join, which has a row wherever any type does. */
export function compareStory(cast: Cast): Story {
  const step = { station: 'reduce' as const, code: [], rowsWritten: 0 };
  const steps = cast.groups.flatMap((group): Step[] => {
    const rows = rowsTold(cast, group).map((row): Step => ({
      ...step,
      beat: 'row',
      group,
      row,
      about: [...rowIds(group, row), CURSOR_ID],
      caption: caption(cast, group, row),
    }));
    if (group.rows.full === lengthOf(cast, group, 'rows')) return rows;
    const { left, right } = group;
    const files = sideNames(cast.summary.tables);
    const rest = message('compareRest', { key: labelOf(cast.summary, group.key), files, left, right });
    return [...rows, { ...step, beat: 'rest', group, about: [restId(group), CURSOR_ID], caption: rest }];
  });
  const start: Step = { ...step, beat: 'start', about: steps[0]!.about, caption: message('compareStart') };
  return { cast, steps: [start, ...steps] };
}

function caption(cast: Cast, group: GroupDetail, row: GroupRow): Message {
  const key = labelOf(cast.summary, group.key);
  const [record = '', partner] = namesIn(cast, group, row);
  const emitting = JOIN_TYPES.filter((type) => counterpart(cast, group, row, type));
  if (partner === undefined) return message('compareAlone', { key, record, keeping: emitting });
  const leftOnce = emitting.filter((type) => counterpart(cast, group, row, type)?.right === null);
  return message('comparePair', {
    key,
    left: record,
    right: partner,
    pairing: emitting.filter((type) => !leftOnce.includes(type)),
    leftOnce,
  });
}
