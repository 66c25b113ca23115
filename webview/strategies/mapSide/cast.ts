import { isMatched } from '../../../src/join/joinTypes';
import { both, opposite, type Side } from '../../../src/join/sides';
import { travellersOf, type Traveller } from '../../scenes/flow/splits';
import type { Cast, StagedRecord } from '../../timeline/cast';
import { NO_REDUCER, restaged, shareOf, tracedGroups } from '../shares';

export interface MapSideCast extends Cast {
  held: Side;
  /** The held records on stage, as their file has them. */
  table: Traveller[];
}

export const copyIn = (mapper: number, record: StagedRecord): StagedRecord => ({ ...record, copy: mapper + 1 });
export const tableId = (mapper: number): string => `table ${mapper}`;

/** A group for each streamed record, in the order that they are read, with the partners that it finds. */
export function mapSideCast(cast: Cast): MapSideCast {
  const held = cast.report!.held!.side;
  const streamed = opposite(held);
  const groups = tracedGroups(cast);
  const lookUps = travellersOf(groups, streamed).map(({ group, record }) => {
    const { mapper, way } = record;
    const partners = group.records[held].filter(({ row }) => way?.partners?.includes(row));
    return shareOf(cast, group, {
      n: group.records[streamed].indexOf(record),
      mapper,
      reducer: NO_REDUCER,
      records: both((side) => (side === held ? partners.map((partner) => copyIn(mapper, partner)) : [record])),
      size: both((side) => (side === streamed ? 1 : isMatched(group) ? group[held] : 0)),
    });
  });
  const unvisited = groups.filter((group) => group[streamed] === 0);
  return { ...restaged(cast, [...lookUps, ...unvisited]), held, table: travellersOf(groups, held) };
}
