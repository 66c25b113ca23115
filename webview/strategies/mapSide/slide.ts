import { opposite } from '../../../src/join/sides';
import { NEAR } from '../../scenes/flow/reducers';
import { linesWritten, type Lane } from '../../scenes/mappers';
import { clamp } from '../../scenes/shapes';
import type { List } from '../../timeline/cast';
import type { Moment } from '../../timeline/moment';
import type { MapSideCast } from './cast';

/** By how many lines each of a tall mapper's lists moves down, so that a record, its partner and their row stay together. */
export function slideOf(moment: Moment, cast: MapSideCast, lane: Lane, tableLines: number): Record<List, number> {
  const { group, row } = moment.step;
  if (!group || !lane.groups.includes(group)) return { left: 0, right: 0, rows: 0 };
  const { held, table } = cast;
  const partner = group.records[held][row?.[held] ?? 0];
  const written = lane.groups.reduce((sum, each) => sum + linesWritten(moment, each), 0);
  const lists = {
    [opposite(held)]: { at: lane.groups.indexOf(group), length: lane.groups.indexOf(group) + 1 },
    [held]: { at: table.findIndex(({ record }) => record.row === partner?.row), length: tableLines },
    rows: { at: written - 1, length: written },
  };
  const lowest = Math.max(...Object.values(lists).map(({ at }) => at));
  const slide = (list: List): number => clamp(lowest - lists[list]!.at - NEAR, 0, lane.lines - lists[list]!.length);
  return { left: slide('left'), right: slide('right'), rows: slide('rows') };
}
