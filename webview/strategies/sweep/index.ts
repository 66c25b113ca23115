import { looksBack } from '../../../src/join/keys/comparisons';
import { both } from '../../../src/join/sides';
import { message, type Message } from '../../../src/messages';
import { recordsOf, type Cast } from '../../timeline/cast';
import { comparedIn } from '../../timeline/compared';
import { endStep } from '../../timeline/groupSteps';
import type { Beat, Story } from '../../timeline/story';
import type { Animation } from '../animation';
import { reduceSide } from '../reduceSide';
import { prologue } from '../reduceSide/story';
import { sweepSteps } from './steps';

/** A range or as-of join: the reduce-side join, with the compared value in the sort key. */
export const sweep: Animation = { ...reduceSide, story, keySteps: sweepSteps };

function story(given: Cast): Story {
  const inTurn = given.groups.map(
    (group) => [group, recordsOf(group).sort((a, b) => (a.along?.turn ?? 0) - (b.along?.turn ?? 0))] as const,
  );
  // It is a secondary sort, and the left records are never held.
  const cast = { ...given, secondarySort: true, arrivals: new Map(inTurn) };
  const captions = ownCaptions(cast);
  const steps = [
    ...prologue(cast).map((step) => ({ ...step, caption: captions[step.beat] ?? step.caption })),
    ...cast.groups.flatMap((group) => sweepSteps(cast, group)),
    ...(cast.scope === 'showcase' ? [endStep(cast)] : []),
  ];
  return { cast, steps };
}

function ownCaptions({ summary }: Cast): Partial<Record<Beat, Message>> {
  const first = comparedIn(summary).all[0]!;
  const columns = both((side) => summary.tables[side].columns[first[side]]!);
  const sorted = {
    sort: message(looksBack(first.sign) ? 'stepSortRising' : 'stepSortFalling', columns),
    merge: message('stepMergeValues'),
    group: message('stepGroupValues', { groups: summary.groups }),
  };
  if (summary.keyColumns.left.length > 0) return sorted;
  return { ...sorted, tag: message('stepTagOneGroup'), partition: message('stepPartitionOneGroup') };
}
