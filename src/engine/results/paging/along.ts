import { timeOn, type Axis } from '../../../join/keys/axes';
import { comparedText } from '../../../join/keys/keys';
import type { SourceRecord } from '../../../join/run/run';
import { both, SIDES, type Both } from '../../../join/sides';
import { sortKeyOf } from '../../../join/run/sortKeys';

/** Says where some records of one group lie among each other, so that whoever draws them need not read their values. */
export function placedAlong(records: Both<SourceRecord[]>, axes: Both<Axis[]>): Both<SourceRecord[]> {
  const sortKeys = ({ side, cells }: SourceRecord): string[] =>
    axes[side].map((axis) => {
      const text = comparedText(cells[axis.column] ?? null);
      return axis.scale === 'time' ? (timeOn(axis, text) ?? text) : sortKeyOf(text);
    });
  const { strict, descending } = axes.left[0]!;
  const all = (strict ? SIDES : SIDES.toReversed()).flatMap((side) => records[side]);
  const values = [...new Set(all.flatMap(sortKeys))].sort();
  const ranks = new Map(all.map((record) => [record, sortKeys(record).map((key) => values.indexOf(key))]));
  all.sort((a, b) => (descending ? -1 : 1) * (ranks.get(a)![0]! - ranks.get(b)![0]!));
  return both((side) =>
    records[side].map((record) => ({ ...record, along: { turn: all.indexOf(record), ranks: ranks.get(record)! } })),
  );
}
