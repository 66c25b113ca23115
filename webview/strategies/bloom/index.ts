import { WITH_SHUFFLE, type Animation } from '../animation';
import { bloomFlow } from './flow';
import { bloomKeySteps, bloomStory } from './story';

export const bloom: Animation = { stations: WITH_SHUFFLE, story: bloomStory, flow: bloomFlow, keySteps: bloomKeySteps };
