// The tops of two large tables may share no value at all. So each side's values are sampled from the whole table,
// and then counted in the whole of the other.
import { both, opposite, type Both, type Side } from '../../join/sides';
import type { Basis } from '../../join/inputs/preview';
import type { Table } from '../../tables/table';
import { HashIndex } from './hashIndex';
import type { Reading } from './hashKeys';
import { isRemote, scanTable, type ScanOptions } from './scanTable';
import { NO_HASH, ValueSketch, type SketchedValue } from './valueSketch';

/** Every pair of keys is compared value by value, so a wide table keeps fewer for each. */
const VALUES = { most: 4096, least: 128, perTable: 32_768 };

/** What a table holds under one key. */
export interface Measure {
  rows: number;
  distinct: number;
  basis: Basis;
  /** `number` is a value's place in the other table's `timesFound`. */
  values: (SketchedValue & { number: number })[];
  /** How often each value that was sampled from the other table occurs under this key. */
  timesFound: Uint32Array;
}

/** Counts some values, under each key of a table. */
class Search {
  readonly wanted: HashIndex;
  readonly values: Measure['values'][];
  readonly timesFound: Uint32Array[];

  constructor(sought: ValueSketch[], keyCount: number) {
    const values = sought.map((sketch) => sketch.values());
    const wanted = (this.wanted = new HashIndex(values.reduce((sum, { length }) => sum + length, 0)));
    this.values = values.map((some) => some.map((value) => ({ ...value, number: wanted.add(value.hash) })));
    this.timesFound = Array.from({ length: keyCount }, () => new Uint32Array(wanted.size));
  }

  add(hashes: Float64Array, key: number): void {
    const counts = this.timesFound[key]!;
    for (let row = 0; row < hashes.length; row++) {
      const number = hashes[row] === NO_HASH ? -1 : this.wanted.numberOf(hashes[row]!);
      if (number >= 0) counts[number]!++;
    }
  }
}

/** Reads the larger table once and the smaller twice. */
export async function measureKeys(
  tables: Both<Table>,
  keys: Both<Reading[][]>,
  options: ScanOptions,
): Promise<Both<Measure[]>> {
  const cost = both((side) => (isRemote(tables[side]) ? 0 : tables[side].info.bytes));
  const small: Side = cost.left <= cost.right ? 'left' : 'right';
  const large = opposite(small);
  const sketches = both((side) => {
    const capacity = Math.min(VALUES.most, Math.max(VALUES.least, Math.floor(VALUES.perTable / keys[side].length)));
    return keys[side].map(() => new ValueSketch(capacity));
  });
  const scan = (side: Side, visit: (hashes: Float64Array, key: number) => void) =>
    scanTable(tables[side], keys[side], options, visit);

  const ofSmall = await scan(small, (hashes, key) => sketches[small][key]!.add(hashes));
  const inLarge = new Search(sketches[small], keys[large].length);
  const ofLarge = await scan(large, (hashes, key) => {
    sketches[large][key]!.add(hashes);
    inLarge.add(hashes, key);
  });
  const inSmall = new Search(sketches[large], keys[small].length);
  await scan(small, (hashes, key) => inSmall.add(hashes, key));

  return both((side) => {
    const [{ rows, isWhole }, here, there] = side === small ? [ofSmall, inSmall, inLarge] : [ofLarge, inLarge, inSmall];
    return there.values.map((values, key) => ({
      rows,
      distinct: values.reduce((sum, { weight }) => sum + weight, 0),
      basis: !isWhole ? 'start' : sketches[side][key]!.hasEveryValue ? 'all' : 'sample',
      values,
      timesFound: here.timesFound[key]!,
    }));
  });
}
