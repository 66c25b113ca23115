import { WITH_SHUFFLE, type Animation } from '../animation';
import { saltedFlow } from './flow';
import { saltedKeySteps, saltedStory } from './story';

export const salted: Animation = {
  stations: WITH_SHUFFLE,
  story: saltedStory,
  flow: saltedFlow,
  keySteps: saltedKeySteps,
};
