// Steps that several strategies have.
import { isMatched, RULES } from '../../src/join/joinTypes';
import type { GroupDetail } from '../../src/join/run/run';
import type { Side } from '../../src/join/sides';
import { message, type Message } from '../../src/messages';
import { recordName, type Cast, type StagedGroup } from '../timeline/cast';
import { groupSteps, namesIn } from '../timeline/groupSteps';
import { partOf, recordId } from '../timeline/ids';
import type { Beat, Step } from '../timeline/story';
import { prologue } from './reduceSide/story';

/** One step of the reduce-side prologue. */
export const usualStep = (cast: Cast, beat: Beat): Step[] => prologue(cast).filter((step) => step.beat === beat);

/** The shuffle in brief, since the reduce-side story has told it in full. */
export function briefShuffle(cast: Cast, captions: Record<'fetch' | 'group', Message>): Step[] {
  const as = (beat: 'fetch' | 'group', code: Step['code']): Step[] =>
    usualStep(cast, beat).map((step) => ({ ...step, code, caption: captions[beat] }));
  return [...as('fetch', ['sort', 'spill', 'fetch']), ...as('group', ['merge', 'group'])];
}

/** A mapper writes the rows of the one record that it has just read, or drops it. */
export function mapperSteps(cast: Cast, group: StagedGroup, side: Side): Step[] {
  const { type } = cast.options;
  const record = group.records[side][0]!;
  const facts = { type, record: recordName(cast, record), part: partOf(group), isMatched: isMatched(group) };
  return groupSteps(cast, group).flatMap((usual): Step[] => {
    const step: Step = { ...usual, station: 'map' };
    if (step.row) {
      const [left, right] = namesIn(cast, group, step.row);
      const pair = right === undefined ? undefined : { left: left!, right };
      return [{ ...step, caption: message('stepMapperWrites', { ...facts, pair, padded: RULES[type].rightColumns }) }];
    }
    if (step.dropped?.includes(side))
      return [{ ...step, dropped: [side], about: [recordId(record)], caption: message('stepMapperDrops', facts) }];
    return step.beat === 'rest' ? [step] : [];
  });
}

/** A key that no one reducer receives: a sentence says where its records are instead, and its rows follow. */
export function stepsElsewhere(
  cast: Cast,
  group: GroupDetail,
  first: Pick<Step, 'station' | 'caption' | 'code'>,
): Step[] {
  return groupSteps(cast, group)
    .filter(({ beat }) => beat !== 'receive')
    .map((step) => (step.beat === 'split' ? { ...step, ...first } : { ...step, station: first.station }));
}
