import { looksBack, SYMBOLS } from '../../../src/join/keys/comparisons';
import { aloneIn, RULES } from '../../../src/join/joinTypes';
import type { GroupDetail, GroupRow } from '../../../src/join/run/run';
import { sideNames } from '../../../src/join/sideNames';
import { both, SIDES, type Side } from '../../../src/join/sides';
import { message, type Message } from '../../../src/messages';
import { shorten } from '../../../src/messages/format';
import { labelOf, lengthOf, recordName, recordsIn, recordsOf, rowsTold, type Cast } from '../../timeline/cast';
import { comparedIn, valueOf } from '../../timeline/compared';
import { groupSteps } from '../../timeline/groupSteps';
import { recordId, restId, rowIds } from '../../timeline/ids';
import type { Step } from '../../timeline/story';

const LONGEST_VALUE = 30;

/** One call of reduce: the values arrive in order, are laid along the axis, and each left one looks for its partners. */
export function sweepSteps(cast: Cast, group: GroupDetail): Step[] {
  if (!group.partnered) return groupSteps({ ...cast, secondarySort: false }, group);
  const { summary, options } = cast;
  const { reducer, rowsBefore } = group;
  const key = keyOf(cast, group);
  const total = group.rows[options.type];
  const before = { station: 'reduce', group, rowsWritten: rowsBefore } as const;
  const after = { ...before, rowsWritten: rowsBefore + total };
  const about = recordsOf(group).map(recordId);
  /** Of a group that is read by the page, the axis has the records around one row. */
  const around = (n: number): string[] | undefined => {
    const row = cast.excerpt?.rows.get(n);
    return row && recordsIn(cast, group, row).map(recordId);
  };
  const { all, banded } = comparedIn(summary);
  const files = sideNames(summary.tables);
  const manner = banded ? 'band' : all[0]!.closest ? 'closest' : 'any';

  const steps: Step[] = [
    {
      ...before,
      beat: 'receive',
      about,
      caption: message('sweepReceive', { key, reducer, count: group.left + group.right }),
      code: ['receive'],
    },
    {
      ...before,
      beat: 'split',
      about: around(0) ?? about,
      caption: message('sweepAxis', { key, manner, file: files[banded ?? 'left'], other: files.right }),
      code: ['split'],
    },
    ...rowsTold(cast, group).map((row): Step => ({
      ...before,
      beat: 'row',
      row,
      about: [...recordsIn(cast, group, row).map(recordId), ...rowIds(group, row)],
      caption: rowCaption(cast, group, row),
      code: row.left === null ? ['rightAlone'] : ['stream', row.kind === 'matched' ? 'matched' : 'leftAlone'],
      rowsWritten: rowsBefore + row.index + 1,
    })),
  ];
  const more = total - lengthOf(cast, group, 'rows');
  if (more > 0) {
    const caption = message('sweepRest', { key, more, of: total });
    steps.push({ ...after, beat: 'rest', about: [restId(group)], caption, code: [] });
  }

  const counts = both((side) => droppedCount(cast, group, side));
  const dropped = SIDES.filter((side) => counts[side] > 0);
  if (dropped.length === 0) return steps;
  const struck = dropped.flatMap((side) =>
    group.records[side].filter((_, n) => !group.output.some((row) => row[side] === n)),
  );
  return steps.concat({
    ...after,
    beat: 'drop',
    dropped,
    about: around(total - 1) ?? (struck.length > 0 ? struck.map(recordId) : about),
    caption: message('sweepDrop', { key, type: options.type, files, ...counts }),
    code: options.type === 'anti' ? ['matched'] : dropped.map((side) => `${side}Alone` as const),
  });
}

/** A join with no equal part has no key to speak of. */
const keyOf = ({ summary }: Cast, { key }: GroupDetail): string | undefined =>
  summary.keyColumns.left.length > 0 ? labelOf(summary, key) : undefined;

function droppedCount({ options }: Cast, group: GroupDetail, side: Side): number {
  const { matched, unmatched } = RULES[options.type];
  const keepsMatched = matched === 'pairs' || (matched === 'left once' && side === 'left');
  const alone = aloneIn(group, side);
  return (unmatched[side] ? 0 : alone) + (keepsMatched ? 0 : group[side] - alone);
}

function rowCaption(cast: Cast, group: GroupDetail, row: GroupRow): Message {
  const { type } = cast.options;
  const { all, banded } = comparedIn(cast.summary);
  const first = all[0]!;
  const [record, partner] = recordsIn(cast, group, row);
  const name = recordName(cast, record!);
  const step = { key: keyOf(cast, group), n: row.index + 1, of: group.rows[type] };
  if (!partner) {
    if (row.kind === 'matched') return message('sweepHasPartner', { ...step, type, record: name });
    const isReaching = record!.side === 'left' && all.length === 1;
    const why = banded ? (banded === record!.side ? 'emptyBand' : 'noBand') : isReaching ? 'nothingThere' : 'unused';
    const condition = `${shorten(valueOf(record!, first), LONGEST_VALUE)} ${SYMBOLS[first.sign]} ${cast.summary.tables.right.columns[first.right]}`;
    const reason = all.length > 2 ? 'unused' : why;
    return message('sweepAlone', { ...step, type, record: name, reason, condition, padded: RULES[type].rightColumns });
  }

  const test = all
    .map((part) =>
      [record!, partner].map((each) => shorten(valueOf(each, part), LONGEST_VALUE)).join(` ${SYMBOLS[part.sign]} `),
    )
    .join(', ');
  const pair = { ...step, left: name, right: recordName(cast, partner), test };
  if (banded === 'left') return message('sweepInside', { ...pair, left: pair.right, right: pair.left });
  if (banded) return message('sweepInside', pair);
  if (!first.closest) return message('sweepPair', pair);
  return message(looksBack(first.sign) ? 'sweepReachesBack' : 'sweepReachesAhead', pair);
}
