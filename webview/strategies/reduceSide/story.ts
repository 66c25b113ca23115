import { withoutSign } from '../../../src/join/keys/keys';
import type { GroupDetail, SourceRecord } from '../../../src/join/run/run';
import { sideNames } from '../../../src/join/sideNames';
import { both, SIDES } from '../../../src/join/sides';
import { message, type Message } from '../../../src/messages';
import { labelOf, lineText, recordsOf, TAGS, type Cast } from '../../timeline/cast';
import { endStep, groupCount, groupSteps } from '../../timeline/groupSteps';
import { fileId, lineId, mapperId, recordId, reducerId, splitId, titleOf } from '../../timeline/ids';
import type { PROLOGUE, Station, Step, Story } from '../../timeline/story';

/** Tells the run from its files to its last row. */
export function reduceSideStory(cast: Cast): Story {
  const reducing = cast.groups.flatMap((group) => groupSteps(cast, group));
  return { cast, steps: [...prologue(cast), ...reducing, ...(cast.scope === 'showcase' ? [endStep(cast)] : [])] };
}

/** The sentences follow one record: the first on stage that has a key. */
function example({ groups }: Cast): { group: GroupDetail; record: SourceRecord } {
  const firstRow = (group: GroupDetail): number =>
    group.keyless ? Infinity : (group.records.left[0]?.row ?? Number.MAX_SAFE_INTEGER);
  const group = groups.reduce((a, b) => (firstRow(b) < firstRow(a) ? b : a));
  return { group, record: recordsOf(group)[0]! };
}

export function prologue(cast: Cast): Step[] {
  const { summary, groups, secondarySort } = cast;
  const { sides, reducers } = summary;
  const { group, record } = example(cast);
  const { side, mapper } = record;
  const { reducer } = group;
  const key = labelOf(summary, group.key);
  const files = sideNames(summary.tables);
  const keyless = groups.find((each) => each.keyless);
  const inMapper = [recordId(record), mapperId(side, mapper)];
  const fetched = groups.filter((each) => each.reducer === reducer).flatMap(recordsOf);
  const inReducer = [titleOf(reducerId(reducer)), ...fetched.map(recordId)];

  const step = (beat: (typeof PROLOGUE)[number], station: Station, about: string[], caption: Message): Step => ({
    beat,
    station,
    about,
    caption,
    code: beat === 'start' ? [] : [beat],
    rowsWritten: 0,
  });
  const counts = both((each) => sides[each].records);
  const splits = both((each) => sides[each].mappers);
  const hash = withoutSign(group.hash);
  return [
    step('start', 'input', SIDES.map(fileId), message('stepStart', { files, ...counts })),
    step(
      'splits',
      'input',
      [splitId(side, mapper), mapperId(side, mapper)],
      message('stepSplits', { files, ...splits }),
    ),
    step('read', 'map', [recordId(record), lineId(record)], message('stepRead', { record: lineText(summary, record) })),
    step('tag', 'map', [recordId(record)], message('stepTag', { key, tag: TAGS[side], file: files[side] })),
    step('partition', 'map', [recordId(record)], message('stepPartition', { key, hash, reducers, reducer })),
    ...(keyless
      ? [step('keyless', 'map', [recordId(recordsOf(keyless)[0]!)], message('stepKeyless', { reducers }))]
      : []),
    step('sort', 'map', inMapper, message('stepSort', { reducers, secondarySort })),
    step('spill', 'map', inMapper, message('stepSpill', { reducers })),
    step('fetch', 'shuffle', inReducer, message('stepFetch', { reducers, reducer })),
    step('merge', 'shuffle', inReducer, message('stepMerge', { reducer })),
    step(
      'group',
      'reduce',
      recordsOf(group).map(recordId),
      message('stepGroup', { groups: groupCount(cast), secondarySort }),
    ),
  ];
}
