import { INFINITY, valueOn, type Axis } from '../../../join/keys/axes';
import { comparedText } from '../../../join/keys/keys';
import type { SourceRecord } from '../../../join/run/run';
import { both, SIDES, type Both } from '../../../join/sides';
import { compareSortKeys, sortKeyOf } from '../../../join/run/sortKeys';

/** That a sort key can have. */
const HIGHEST = '9e9999';

/** Says where some records of one group lie among each other, so that whoever draws them need not read their values. */
export function placedAlong(records: Both<SourceRecord[]>, axes: Both<Axis[]>): Both<SourceRecord[]> {
  const sortKeys = ({ side, cells }: SourceRecord): string[] =>
    axes[side].map((axis) => {
      const text = comparedText(cells[axis.column] ?? null);
      return sortKeyOf((valueOn(axis, text) ?? text).replace(INFINITY, HIGHEST));
    });
  const { strict, descending } = axes.left[0]!;
  const all = (strict ? SIDES : SIDES.toReversed()).flatMap((side) => records[side]);
  const keys = new Map(all.map((record) => [record, sortKeys(record)]));
  all.sort((a, b) => compareSortKeys(keys.get(a)![0]!, keys.get(b)![0]!, descending));
  return both((side) =>
    records[side].map((record) => ({ ...record, along: { turn: all.indexOf(record), sortKeys: keys.get(record)! } })),
  );
}
