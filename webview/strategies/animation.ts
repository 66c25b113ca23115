import type { GroupDetail } from '../../src/join/run';
import type { Cast } from '../timeline/cast';
import type { Moment } from '../timeline/moment';
import type { Scene, Viewport } from '../timeline/scene';
import type { Station, Story } from '../timeline/story';

export type Scenes = (cast: Cast, viewport: Viewport) => (moment: Moment) => Scene;

/** How one strategy is told and drawn. */
export interface Animation {
  stations: Station[];
  story: (cast: Cast) => Story;
  /** The whole pipeline, at any step. */
  flow: Scenes;
  /** One group from close up, at a step of that group. */
  group: (moment: Moment, group: GroupDetail, viewport: Viewport) => Scene;
}
