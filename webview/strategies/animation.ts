import type { GroupDetail } from '../../src/join/run/run';
import type { Cast } from '../timeline/cast';
import type { Moment } from '../timeline/moment';
import type { Scene, Viewport } from '../timeline/scene';
import type { Station, Step, Story } from '../timeline/story';

export type Scenes = (cast: Cast, viewport: Viewport) => (moment: Moment) => Scene;

/** How one strategy is told and drawn. */
export interface Animation {
  stations: Station[];
  /** The run, in the order that it went. The story's cast has the groups as its tasks got them. */
  story: (cast: Cast) => Story;
  /** The whole pipeline, at any step of that story. */
  flow: Scenes;
  /** What becomes of one key's records, wherever they are. */
  keySteps: (cast: Cast, group: GroupDetail) => Step[];
}

export const WITH_SHUFFLE: Station[] = ['input', 'map', 'shuffle', 'reduce', 'output'];
