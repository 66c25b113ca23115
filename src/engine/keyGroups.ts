import type { Side } from '../join/description';
import type { GroupSize } from '../join/joinTypes';
import { hashKey, type Key } from '../join/keys';
import type { RecordView } from '../tables/records';
import { compareKeys, keyText } from './keyList';
import { partitionOf, type MapOutput } from './map';
import { firstWhere } from './search';

/**
 * What the reducers receive: all records in one sequence, cut into groups of equal keys.
 * A group is known by its index, and a record by its position in the sequence.
 */
export class KeyGroups {
  readonly count: number;
  private readonly leftCounts: Uint32Array;
  private readonly keylessGroup: number;

  constructor(
    readonly outputs: MapOutput[],
    readonly reducers: number,
    private readonly mappers: Uint32Array,
    private readonly records: Uint32Array,
    private readonly starts: Uint32Array,
  ) {
    this.count = starts.length - 1;
    // Each group is one mixed list. Splitting it by tag is a search, because left mappers are merged first.
    const isRight = (position: number): boolean => this.outputAt(position).side === 'right';
    this.leftCounts = starts.slice(0, -1).map((start, group) => firstWhere(start, starts[group + 1]!, isRight) - start);
    this.keylessGroup = this.firstOfPartition(reducers);
  }

  size(group: number): GroupSize {
    const left = this.leftCounts[group]!;
    return { left, right: this.starts[group + 1]! - this.starts[group]! - left, keyless: group === this.keylessGroup };
  }

  key(group: number): Key {
    const position = this.starts[group]!;
    return keyText(this.outputAt(position).keys, this.records[position]!);
  }

  hash(group: number): number {
    const bytes = Buffer.from(this.key(group));
    return hashKey(bytes, 0, bytes.length);
  }

  reducer(group: number): number {
    return Math.min(this.partition(group), this.reducers - 1);
  }

  /** The groups that one reducer takes, as a range of indexes. */
  ofReducer(reducer: number): [start: number, end: number] {
    return [
      this.firstOfPartition(reducer),
      reducer === this.reducers - 1 ? this.count : this.firstOfPartition(reducer + 1),
    ];
  }

  find(key: Key): number | undefined {
    const bytes = Buffer.from(key);
    const wanted = { bytes, bounds: Uint32Array.of(0, bytes.length) };
    const partition = partitionOf(wanted, 0, this.reducers);
    const compare = (group: number): number => {
      const position = this.starts[group]!;
      return (
        this.partition(group) - partition ||
        compareKeys(this.outputAt(position).keys, this.records[position]!, wanted, 0)
      );
    };
    const group = firstWhere(0, this.count, (candidate) => compare(candidate) >= 0);
    return group < this.count && compare(group) === 0 ? group : undefined;
  }

  /** The position of a group's nth record of one side. */
  position(group: number, side: Side, n: number): number {
    return this.starts[group]! + (side === 'right' ? this.leftCounts[group]! : 0) + n;
  }

  load(position: number, view: RecordView): RecordView {
    return view.load(this.outputAt(position).batch, this.records[position]!);
  }

  origin(position: number): { row: number; line?: number; part?: string; mapper: number } {
    const { firstRow, batch } = this.outputAt(position);
    const record = this.records[position]!;
    return { row: firstRow + record, line: batch.lines?.[record], part: batch.part, mapper: this.mappers[position]! };
  }

  private outputAt(position: number): MapOutput {
    return this.outputs[this.mappers[position]!]!;
  }

  private partition(group: number): number {
    const position = this.starts[group]!;
    return this.outputAt(position).partitions[this.records[position]!]!;
  }

  private firstOfPartition(partition: number): number {
    return firstWhere(0, this.count, (group) => this.partition(group) >= partition);
  }
}
