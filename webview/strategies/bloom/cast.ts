import { both, opposite } from '../../../src/join/sides';
import type { FilterReport } from '../../../src/join/strategies/strategyReport';
import { travellersOf } from '../../scenes/flow/splits';
import type { Cast, StagedGroup } from '../../timeline/cast';
import { ruledOutSide, traceOf } from '../../timeline/ways';
import { NO_REDUCER, restaged, shareOf, tracedGroups } from '../shares';

export const FILTER_ID = 'filter';
export const bitId = (bit: number): string => `bit ${bit}`;

export const filterOf = ({ report }: Cast): FilterReport => report!.filter!;

/** A key's bits, in order. Two of its hashes may pick the same one. */
export function bitsOf(cast: Cast, group: StagedGroup): { bit: number; isSet: boolean }[] {
  const bits = new Map(traceOf(cast, group)?.bits?.map((each) => [each.bit, each]));
  return [...bits.values()].sort((a, b) => a.bit - b.bit);
}

/** A group for each record that a mapper rules out, and then the groups that the reducers get. */
export function bloomCast(cast: Cast): Cast {
  const tested = filterOf(cast).side;
  const groups = tracedGroups(cast);
  const ruledOut = travellersOf(groups, tested)
    .filter(({ record }) => record.way?.filter === 'ruled out')
    .map(({ group, record }) =>
      shareOf(cast, group, {
        n: group.records[tested].indexOf(record),
        mapper: record.mapper,
        reducer: NO_REDUCER,
        records: both((side) => (side === tested ? [record] : [])),
        size: both((side) => Number(side === tested)),
      }),
    );
  const shuffled = groups.flatMap((group) => {
    if (!ruledOutSide(cast, group)) return [group];
    // Only of records with no key can one side be ruled out while the other has some.
    if (group[opposite(tested)] === 0) return [];
    return shareOf(cast, group, {
      n: group.records[tested].length,
      reducer: group.reducer,
      records: both((side) => (side === tested ? [] : group.records[side])),
      size: both((side) => (side === tested ? 0 : group[side])),
    });
  });
  return restaged(cast, [...ruledOut, ...shuffled]);
}
