import type { Animation } from '../animation';
import { mapSideFlow } from './flow';
import { mapSideKeySteps, mapSideStory } from './story';

export const mapSide: Animation = {
  stations: ['input', 'map', 'output'],
  story: mapSideStory,
  flow: mapSideFlow,
  keySteps: mapSideKeySteps,
};
