import { both, SIDES, type Side } from '../../src/join/sides';
import { isMatched, RULES } from '../../src/join/joinTypes';
import type { CodeMark } from '../../src/join/code/lines';
import type { GroupDetail, GroupRow } from '../../src/join/run/run';
import { sideNames } from '../../src/join/sideNames';
import { message, type Message } from '../../src/messages';
import { lengthOf, recordName, recordsIn, rowsTold, saltedLabel, type Cast } from './cast';
import { firstPart, recordId, restId, rowIds, titleOf } from './ids';
import type { Step } from './story';

/** One call of reduce: the values arrive, are buffered, and become rows or are dropped. */
export function groupSteps(cast: Cast, group: GroupDetail): Step[] {
  const { summary, options, secondarySort } = cast;
  const { type } = options;
  const { left, right, reducer, rowsBefore } = group;
  const key = saltedLabel(summary, group);
  const files = sideNames(summary.tables);
  const total = group.rows[type];
  const before = { station: 'reduce', group, rowsWritten: rowsBefore } as const;
  const after = { ...before, rowsWritten: rowsBefore + total };

  const idsOf = (sides: readonly Side[]): string[] =>
    sides.flatMap((side) => [...(cast.excerpt?.records ?? group.records)[side].values()].map(recordId));
  const codeFor = (sides: Side[]): CodeMark[] =>
    isMatched(group) ? ['matched'] : sides.map((side) => `${side}Alone` as const);
  const present = SIDES.filter((side) => group[side] > 0);
  const kept = present.filter((side) => keeps(cast, group, side));
  const dropped = present.filter((side) => !kept.includes(side));

  const steps: Step[] = [
    {
      ...before,
      beat: 'receive',
      about: idsOf(present),
      caption: message('stepReceive', { key, reducer, left, right, first: secondarySort ? files.right : undefined }),
      code: ['receive'],
    },
    {
      ...before,
      beat: 'split',
      about: idsOf(present),
      caption: message('stepSplit', { key, files, left, right, secondarySort }),
      code: ['split'],
    },
    ...rowsTold(cast, group).map((row): Step => ({
      ...before,
      beat: 'row',
      row,
      about: [...rowIds(group, row), ...recordsIn(cast, group, row).map(recordId)],
      caption: rowCaption(cast, group, row),
      code: [
        ...(secondarySort && row.left !== null ? ['stream' as const] : []),
        ...codeFor(SIDES.filter((side) => row[side] !== null)),
      ],
      rowsWritten: rowsBefore + row.index + 1,
    })),
  ];
  const more = total - lengthOf(cast, group, 'rows');
  if (more > 0) {
    const caption = message('stepRest', { key, more, of: total });
    steps.push({ ...after, beat: 'rest', about: [restId(group)], caption, code: codeFor(kept) });
  }
  if (dropped.length > 0) {
    const counts = both((side) => (dropped.includes(side) ? group[side] : 0));
    const matched =
      kept.length > 0
        ? message('stepDropWitness', { key, type, count: right, file: files.right })
        : message('stepDropMatched', { key, type });
    const caption = isMatched(group) ? matched : message('stepDropAlone', { key, type, files, ...counts });
    steps.push({ ...after, beat: 'drop', dropped, about: idsOf(dropped), caption, code: codeFor(dropped) });
  }
  return steps;
}

/** How many calls of reduce the run made. */
export const groupCount = ({ report, summary }: Cast): number => report?.counters.REDUCE_INPUT_GROUPS ?? summary.groups;

/** The last step of a story of the whole run. It speaks of every row on stage. */
export function endStep(cast: Cast): Step {
  const { summary, groups } = cast;
  const { type } = cast.options;
  const rows = summary.rows[type];
  const written = groups.flatMap((group) => group.output.flatMap((row) => rowIds(group, row)));
  return {
    beat: 'end',
    station: 'output',
    about: written.length > 0 ? written : [titleOf(firstPart(cast))],
    caption: message('stepEnd', { type, rows, groups: groupCount(cast) }),
    code: [],
    rowsWritten: rows,
  };
}

function keeps({ options }: Cast, group: GroupDetail, side: Side): boolean {
  const { matched, unmatched } = RULES[options.type];
  if (!isMatched(group)) return unmatched[side];
  return matched === 'pairs' || (matched === 'left once' && side === 'left');
}

/** The names of the records in a row, left first. */
export const namesIn = (cast: Cast, group: GroupDetail, row: GroupRow): string[] =>
  recordsIn(cast, group, row).map((record) => recordName(cast, record));

function rowCaption(cast: Cast, group: GroupDetail, row: GroupRow): Message {
  const { type } = cast.options;
  const [record = '', partner] = namesIn(cast, group, row);
  const step = { key: saltedLabel(cast.summary, group), n: row.index + 1, of: group.rows[type] };
  if (partner !== undefined) return message('stepPair', { ...step, left: record, right: partner });
  if (isMatched(group)) return message('stepHasPartner', { ...step, type, record });
  return message('stepKeptAlone', { ...step, type, record, padded: RULES[type].rightColumns });
}
