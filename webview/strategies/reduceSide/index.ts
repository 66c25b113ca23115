import { groupScene } from '../../scenes/group';
import type { Animation } from '../animation';
import { reduceSideFlow } from './flow';
import { reduceSideStory } from './story';

export const reduceSide: Animation = {
  stations: ['input', 'map', 'shuffle', 'reduce', 'output'],
  story: reduceSideStory,
  flow: reduceSideFlow,
  group: groupScene,
};
