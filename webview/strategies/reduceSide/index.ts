import { groupSteps } from '../../timeline/groupSteps';
import { WITH_SHUFFLE, type Animation } from '../animation';
import { reduceSideFlow } from './flow';
import { reduceSideStory } from './story';

export const reduceSide: Animation = {
  stations: WITH_SHUFFLE,
  story: reduceSideStory,
  flow: reduceSideFlow,
  keySteps: groupSteps,
};
