import { changeOfRow } from '../../src/join/diff/changes';
import type { GroupDetail } from '../../src/join/run/run';
import { sideNames } from '../../src/join/sideNames';
import { SIDES } from '../../src/join/sides';
import { message, type Message } from '../../src/messages';
import { labelOf, type Cast } from '../timeline/cast';
import { changedNames } from '../timeline/changes';
import { namesIn } from '../timeline/groupSteps';
import type { Step, Story } from '../timeline/story';
import type { Animation } from './animation';
import { reduceSide } from './reduceSide';

export const diff: Animation = { ...reduceSide, story: diffStory };

/** The full join's story, but for what its reducer makes of a group. */
function diffStory(cast: Cast): Story {
  const steps = reduceSide.story(cast).steps.flatMap((step) => {
    const told = { ...step, caption: captionOf(cast, step) ?? step.caption };
    if (step.beat !== 'split' || !step.group?.changedIn) return told;
    const comparing: Step = { ...told, code: ['split', 'compare'] };
    return step.group.changedIn.length > 0 ? comparing : [comparing, dropping(cast, step, step.group)];
  });
  return { cast, steps };
}

const dropping = ({ summary }: Cast, split: Step, group: GroupDetail): Step => ({
  ...split,
  beat: 'drop',
  dropped: [...SIDES],
  caption: message('diffStepSame', { key: labelOf(summary, group.key) }),
  code: ['compare'],
});

function captionOf(cast: Cast, { beat, group, row }: Step): Message | undefined {
  const { summary } = cast;
  if (beat === 'end') return message('diffStepEnd', summary.changes!);
  if (!group) return undefined;
  const key = labelOf(summary, group.key);
  if (beat === 'split' && group.changedIn) return message('diffStepCompare', { key });
  if (!row) return undefined;
  const [record = ''] = namesIn(cast, group, row);
  const facts = { record, columns: changedNames(cast, group), ...sideNames(summary.tables) };
  return message('diffStepRow', { key, change: changeOfRow(group, row), ...facts });
}
