import { strategyOf, type Strategy } from '../../src/join/strategies';
import { resultScene } from '../scenes/result';
import type { Cast } from '../timeline/cast';
import type { Animation, Scenes } from './animation';
import { reduceSide } from './reduceSide';

/** A strategy that is not listed is shown as the reduce-side join, whose rows it shares. */
const ANIMATIONS: Partial<Record<Strategy, Animation>> = { 'reduce-side': reduceSide };

export const animationOf = ({ options }: Cast): Animation => ANIMATIONS[strategyOf(options)] ?? reduceSide;

export const flowScenes: Scenes = (cast, viewport) => animationOf(cast).flow(cast, viewport);

/** Each group from close up. Before the first there is the pipeline to see, and after the last the result. */
export const groupScenes: Scenes = (cast, viewport) => (moment) => {
  const { group, beat } = moment.step;
  if (group) return animationOf(cast).group(moment, group, viewport);
  return beat === 'end' ? resultScene(cast, viewport) : { ...flowScenes(cast, viewport)(moment), header: undefined };
};
