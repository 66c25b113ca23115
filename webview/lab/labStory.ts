import { NO_KEY } from '../../src/join/keys/keys';
import { SIDES } from '../../src/join/sides';
import { message } from '../../src/messages';
import { prologue } from '../strategies/reduceSide/story';
import { cellsText, lineText } from '../timeline/cast';
import { fileId, groupId, halfRowId, lineId, recordId } from '../timeline/ids';
import type { Step, Story } from '../timeline/story';
import { callOf, type LabCast, type StagedCall } from './labCast';

export interface LabStory extends Story {
  cast: LabCast;
}

export const missingId = ({ group }: StagedCall, n: number): string => `missing ${group.index}.${n}`;
export const unmappedId: typeof recordId = (record) => `unmapped ${recordId(record)}`;

/** The shuffle is told as in any run. What `map` and `reduce` do is the student's. */
export function labStory(cast: LabCast): LabStory {
  const steps =
    cast.calls.length === 0
      ? withNoPairs(cast)
      : [...mapAndShuffle(cast), ...cast.calls.flatMap(reduceSteps), end(cast)];
  return { cast, steps };
}

const QUIET = { code: [], rowsWritten: 0 };

function withNoPairs({ unmapped }: LabCast): Step[] {
  const records = SIDES.flatMap((side) => unmapped.records[side]);
  return [
    { ...QUIET, beat: 'splits', station: 'input', about: SIDES.map(fileId), caption: message('labStepStart') },
    {
      ...QUIET,
      beat: 'end',
      station: 'map',
      about: records.slice(0, 1).flatMap((record) => [lineId(record), unmappedId(record)]),
      caption: message('labStepNoPairs'),
    },
  ];
}

function mapAndShuffle(cast: LabCast): Step[] {
  const keyed = cast.calls.filter(({ call }) => call.key !== NO_KEY);
  const told = keyed.length > 0 ? keyed : cast.calls;
  return prologue({ ...cast, groups: told.map(({ group }) => group) }).map((step) => {
    if (step.beat === 'start') return { ...step, caption: message('labStepStart') };
    if (step.beat !== 'tag') return step;
    const examples = told.flatMap(({ call, values }) => values.map((record) => ({ key: call.key, record })));
    const { key, record } = examples.find(({ record }) => recordId(record) === step.about[0])!;
    const value = cast.pairs.get(record)!.json;
    return { ...step, caption: message('labStepMap', { record: lineText(cast.summary, record), key, value }) };
  });
}

function reduceSteps(staged: StagedCall): Step[] {
  const { group, call, values, missing } = staged;
  const { key, size, rowsBefore, rowCount, isRight } = call;
  const count = size.left + size.right;
  const common = { ...QUIET, station: 'reduce', group } as const;
  return [
    {
      ...common,
      beat: 'receive',
      about: values.map(recordId),
      caption: message('labStepReceive', { key, count }),
      rowsWritten: rowsBefore,
    },
    ...group.output.map((row): Step => {
      const { taken, isWrong } = call.rows[row.index]!;
      return {
        ...common,
        beat: 'row',
        row,
        about: [halfRowId(group, row, 'left')],
        caption: message('labStepRow', { taken, of: count, row: cellsText(row.cells), isWrong }),
        rowsWritten: rowsBefore + row.index + 1,
      };
    }),
    {
      ...common,
      beat: 'rest',
      about: [groupId(group), ...missing.map((_, n) => missingId(staged, n))],
      caption: message('labStepGroup', { key, rows: rowCount, isRight }),
      rowsWritten: rowsBefore + rowCount,
    },
  ];
}

/** It looks at the first wrong group, which is where the student's work goes on. */
function end({ calls, run: { marks, trace } }: LabCast): Step {
  const wrong = marks.groups.find(({ isRight }) => !isRight);
  const staged = calls.find(({ call }) => wrong && call === callOf(trace, wrong)) ?? calls[0]!;
  return {
    ...QUIET,
    beat: 'end',
    station: 'output',
    about: reduceSteps(staged).at(-1)!.about,
    caption: message('labStepEnd', marks.counts),
    rowsWritten: marks.counts.got,
  };
}
