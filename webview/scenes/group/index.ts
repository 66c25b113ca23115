import type { GroupDetail } from '../../../src/join/run/run';
import type { Moment } from '../../timeline/moment';
import type { Scene, Viewport } from '../../timeline/scene';
import { axisScene } from './axis';
import { gridScene } from './grid';
import { GridLayout } from './gridLayout';
import { listsScene } from './lists';
import { valuesScene } from './values';
import { versionsScene } from './versions';

/** One call of reduce. Its buffers make a grid if that fits the stage beside its rows, and lists that scroll if not. */
export function groupScene(moment: Moment, group: GroupDetail, viewport: Viewport): Scene {
  if (!moment.reached('split', group)) return valuesScene(moment, group, viewport);
  if (group.partnered) return axisScene(moment, group, viewport);
  if (moment.cast.summary.changes && !group.keyless) return versionsScene(moment, group, viewport);
  const grid = GridLayout.fitting(group, viewport);
  return grid ? gridScene(moment, group, grid, viewport) : listsScene(moment, group, viewport);
}
