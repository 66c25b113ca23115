// The panel's run has each key's records in one group. A strategy's trace says which task really got which.
import { perType, placeInGroup, rowCount, RULES, type Pairing } from '../../src/join/joinTypes';
import { both, SIDES, type Both, type Side } from '../../src/join/sides';
import type { Cast, Share, StagedGroup, StagedRecord } from '../timeline/cast';
import { traceOf } from '../timeline/ways';

/** The reducer of records that reach none. */
export const NO_REDUCER = -1;

/** Each key's group, with the way that each of its records took. */
export function tracedGroups(cast: Cast): StagedGroup[] {
  return cast.groups.map((whole) => {
    const records = both((side) =>
      whole.records[side].map((record): StagedRecord => {
        const way = traceOf(cast, whole)?.records[side].find(({ row }) => row === record.row);
        return { ...record, way, mapper: way?.mapper ?? record.mapper };
      }),
    );
    return { ...whole, records, share: { whole, n: 0 } };
  });
}

interface Portion extends Omit<Share, 'whole'> {
  reducer: number;
  /** Those of the group's records that it has, or copies of them. */
  records: Both<StagedRecord[]>;
  /** With those that are not on stage. */
  size: Both<number>;
}

/** Part of a group, with the rows of the engine's that its records make. */
export function shareOf(
  { options }: Cast,
  group: StagedGroup,
  { reducer, records, size, ...share }: Portion,
): StagedGroup {
  const placeHere = (side: Side, n: number | null): number | null =>
    n === null ? null : records[side].findIndex(({ row }) => row === group.records[side][n]!.row);
  const own = <Row extends Pairing>(rows: Row[]): Row[] =>
    rows
      .map((row) => ({ ...row, ...both((side) => placeHere(side, row[side])) }))
      .filter((row) => SIDES.every((side) => row[side] !== -1));
  return {
    ...group,
    ...size,
    reducer,
    records,
    rows: perType((type) => rowCount(RULES[type], { ...size, keyless: group.keyless })),
    output: own(group.output).map((row) => ({ ...row, index: placeInGroup(options.type, size, row) })),
    pairings: perType((type) => own(group.pairings[type])),
    share: { ...share, whole: group.share!.whole },
  };
}

/** The cast with these groups, numbered in this order, and with the mappers that the strategy ran. */
export function restaged(cast: Cast, groups: StagedGroup[]): Cast {
  const { summary, options, report } = cast;
  const sides = both((side) => ({
    ...summary.sides[side],
    mappers: report!.mappers.filter((mapper) => mapper.side === side).length,
  }));
  let written = 0;
  const numbered = groups.map((group, index) => {
    const rowsBefore = written;
    written += group.rows[options.type];
    return { ...group, index, rowsBefore };
  });
  return { ...cast, summary: { ...summary, sides }, groups: numbered };
}
