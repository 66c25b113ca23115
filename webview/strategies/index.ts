import type { Strategy } from '../../src/join/strategies/strategies';
import { groupScene } from '../scenes/group';
import { resultScene } from '../scenes/result';
import type { Cast } from '../timeline/cast';
import type { Story } from '../timeline/story';
import type { Animation, Scenes } from './animation';
import { bloom } from './bloom';
import { diff } from './diff';
import { mapSide } from './mapSide';
import { reduceSide } from './reduceSide';
import { salted } from './salted';
import { sweep } from './sweep';

const ANIMATIONS: Record<Strategy, Animation> = { 'reduce-side': reduceSide, 'map-side': mapSide, bloom, salted };

export const animationOf = ({ report, summary }: Cast): Animation =>
  summary.changes ? diff : summary.comparisons ? sweep : ANIMATIONS[report?.strategy ?? 'reduce-side'];

export function storyOf(cast: Cast): Story {
  const { story, keySteps } = animationOf(cast);
  return cast.isByKey ? { cast, steps: cast.groups.flatMap((group) => keySteps(cast, group)) } : story(cast);
}

export const flowScenes: Scenes = (cast, viewport) => animationOf(cast).flow(cast, viewport);

/** Each group from close up. Before the first there is the pipeline to see, and after the last the result. */
export const groupScenes: Scenes = (cast, viewport) => (moment) => {
  const { group, beat } = moment.step;
  if (group) return groupScene(moment, group, viewport);
  return beat === 'end' ? resultScene(cast, viewport) : { ...flowScenes(cast, viewport)(moment), header: undefined };
};
