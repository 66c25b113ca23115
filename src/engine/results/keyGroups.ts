import type { Both, Side } from '../../join/sides';
import { nthPairing, type GroupSize, type Pairing, type Rule } from '../../join/joinTypes';
import { hashKey, NO_KEY, reducerFor, type Cell, type Key } from '../../join/keys/keys';
import { Kernel } from '../../kernel/kernel';
import { framesOf, rowsOf } from '../../kernel/sorting';
import { BatchReader } from '../../kernel/batch';
import type { Tools } from '../runtime/tools';
import { firstWhere, runningTotals } from '../runtime/search';
import { SegmentReader, type Segment } from '../intermediate/segment';
import { LAYOUT } from '../intermediate/layouts';
import { sweptRows } from '../intermediate/sweep/rows';
import { fetchRecords } from '../shuffle';
import { mapperOf, placeOf, type MapperReport, type SplitPlace } from '../phases/stages';

export interface RecordPlace {
  row: number;
  line?: number;
  part?: string;
  mapper: number;
}

/** Neighbouring records of one side, copied out of the kernel. */
interface Window {
  segment: Segment;
  from: number;
  rows: Uint32Array;
  frames: Buffer[];
}

/** Records are fetched in windows, which grow for as long as they are read in order. */
const WINDOW = { least: 1, growth: 8, mostBytes: 1 << 20 };

/** What the reducers receive: groups of records with equal keys, each known by its index. It holds one segment. */
export class KeyGroups {
  readonly count: number;
  /** The index of each segment's first group. */
  readonly firstGroups: number[];
  private readonly windows: Partial<Both<Window>> = {};
  private reader?: SegmentReader;
  private first = 0;

  constructor(
    private readonly workspace: Omit<Tools, 'kernel'>,
    readonly segments: Segment[],
    readonly mappers: MapperReport[],
    private readonly splits: Both<SplitPlace[]>,
    readonly reducers: number,
  ) {
    this.firstGroups = runningTotals(segments.map(({ groups }) => groups));
    this.count = this.firstGroups.at(-1)!;
  }

  read(segment: number): SegmentReader {
    return this.readerOf(this.firstGroups[segment]!);
  }

  segmentOf(group: number): number {
    return firstWhere(0, this.segments.length, (segment) => this.firstGroups[segment + 1]! > group);
  }

  size(group: number): GroupSize {
    return this.readerOf(group).size(group - this.first);
  }

  key(group: number): Key {
    return this.readerOf(group).key(group - this.first);
  }

  hash(group: number): number {
    const bytes = this.keyBytes(group);
    return hashKey(bytes, 0, bytes.length);
  }

  reducer(group: number): number {
    return this.reducerOf(this.readerOf(group).segment);
  }

  /** The last reducer also takes the records with no key. */
  reducerOf({ partition }: Segment): number {
    return Math.min(partition, this.reducers - 1);
  }

  get byReducer(): Segment[][] {
    const lists = Array.from({ length: this.reducers }, (): Segment[] => []);
    for (const segment of this.segments) lists[this.reducerOf(segment)]!.push(segment);
    return lists;
  }

  /** The groups that one reducer takes, as a range of indexes. */
  ofReducer(reducer: number): [start: number, end: number] {
    const { segments } = this;
    const firstOf = (wanted: number): number =>
      this.firstGroups[firstWhere(0, segments.length, (segment) => this.reducerOf(segments[segment]!) >= wanted)]!;
    return [firstOf(reducer), firstOf(reducer + 1)];
  }

  find(key: Key): number | undefined {
    const wanted = Buffer.from(key);
    const partition = key === NO_KEY ? this.reducers : reducerFor(hashKey(wanted, 0, wanted.length), this.reducers);
    const compare = (group: number): number =>
      this.readerOf(group).segment.partition - partition || this.keyBytes(group).compare(wanted);
    const group = firstWhere(0, this.count, (candidate) => compare(candidate) >= 0);
    return group < this.count && compare(group) === 0 ? group : undefined;
  }

  /** A group's rows from one up to another. */
  pairings(group: number, rule: Rule, from: number, to: number): Pairing[] {
    const [reader, size] = [this.readerOf(group), this.size(group)];
    const { sweep } = reader.segment;
    if (!sweep) return Array.from({ length: to - from }, (_, n) => nthPairing(rule, size, from + n));
    const { store, budget } = this.workspace;
    const wanted = { group: group - this.first, from, to };
    const rows: Pairing[] = [];
    const add = (layout: number, left: number, right: number): void => {
      const kind = layout === LAYOUT.leftOnly ? 'leftOnly' : layout === LAYOUT.rightOnly ? 'rightOnly' : 'matched';
      rows.push({
        left: kind === 'rightOnly' ? null : left - reader.recordsBefore(wanted.group, 'left'),
        right:
          kind === 'rightOnly' || layout === LAYOUT.pair ? right - reader.recordsBefore(wanted.group, 'right') : null,
        kind,
      });
    };
    Kernel.use((kernel) => sweptRows({ store, budget, kernel }, sweep, rule, wanted, add));
    return rows;
  }

  /** A group's nth record of one side. A cell that is longer than `maxBytes` is cut short. */
  cells(group: number, side: Side, n: number, maxBytes?: number): Cell[] {
    return this.record(group, side, n).reader.cells(maxBytes);
  }

  origin(group: number, side: Side, n: number): RecordPlace {
    const { row, reader } = this.record(group, side, n);
    return { row, ...placeOf(this.splits[side], row, reader.line), mapper: mapperOf(this.mappers, side, row) };
  }

  private record(group: number, side: Side, n: number): { row: number; reader: BatchReader } {
    const groups = this.readerOf(group);
    const place = groups.recordsBefore(group - this.first, side) + n;
    const { from, rows, frames } = (this.windows[side] = this.windowAt(groups.segment, side, place));
    const reader = new BatchReader(frames[place - from]!);
    reader.nextRecord();
    return { row: rows[place - from]!, reader };
  }

  private windowAt(segment: Segment, side: Side, from: number): Window {
    const last = this.windows[side]?.segment === segment ? this.windows[side] : undefined;
    const beyond = last && from >= last.from ? from - last.from - last.rows.length : Infinity;
    if (beyond < 0) return last!;
    const most = Math.ceil((WINDOW.mostBytes * segment.records[side]) / segment.bytes[side]);
    const count = last && beyond < WINDOW.growth ? Math.min(most, WINDOW.growth * last.rows.length) : WINDOW.least;
    const to = Math.min(from + count, segment.records[side]);
    return Kernel.use((kernel) => {
      const records = fetchRecords({ store: this.workspace.store, kernel }, segment, side, from, to);
      return { segment, from, rows: rowsOf(kernel, records), frames: framesOf(kernel, records) };
    });
  }

  private keyBytes(group: number): Buffer {
    return this.readerOf(group).keyBytes(group - this.first);
  }

  private readerOf(group: number): SegmentReader {
    const { reader, first } = this;
    if (reader && group >= first && group < first + reader.segment.groups) return reader;
    const segment = this.segmentOf(group);
    this.reader = new SegmentReader(this.workspace.store, this.segments[segment]!);
    this.first = this.firstGroups[segment]!;
    return this.reader;
  }
}
