import { SIDES, type Both, type Side } from '../../join/sides';
import { isMatched } from '../../join/joinTypes';
import { rowsOf } from '../../kernel/sorting';
import type { Extent } from '../runtime/portions';
import type { Store } from '../runtime/store';
import type { Tools } from '../runtime/tools';
import { emptyVolume, SegmentReader, type Segment, type Volume } from '../intermediate/segment';
import { fetchRecords } from '../shuffle';

/** The records of both inputs, left then right, cut into stretches of so many. */
export interface Stretches {
  records: number;
  counts: Both<number>;
}

export interface LocateRequest {
  segment: Segment;
  stretches: Stretches;
}

/** A location is a record's place in its stretch, its group in the segment, its place among its side's, and its partners. */
export const LOCATION = { place: 0, group: 1, n: 2, partners: 3, numbers: 4 };

/** Locations as Uint32, in the order of their stretches, and where each stretch's start. */
export interface Batch {
  locations: Extent;
  bounds: Uint32Array;
}

export interface Located {
  batches: Batch[];
  /** For each stretch. */
  volumes: Volume[];
}

/** Says where each of a segment's records went. Right ones with a match are in the left ones' rows, and are left out. */
export function locate(tools: Tools, { segment, stretches }: LocateRequest): Located {
  const reader = new SegmentReader(tools.store, segment);
  const batchSize = Math.min(segment.records.left + segment.records.right, Math.ceil(tools.budget.splitBytes / 32));
  const gatherer = new Gatherer(tools.store, stretches, batchSize);
  for (const side of SIDES) {
    const nextRow = rowsInKeyOrder(tools, segment, side);
    for (let group = 0; group < segment.groups; group++) {
      const size = reader.size(group);
      const partners = isMatched(size) ? size.right : 0;
      for (let n = 0; n < size[side]; n++) {
        const row = nextRow();
        if (side === 'left' || partners === 0) gatherer.add(side === 'right', row, group, n, partners);
      }
    }
  }
  gatherer.endBatch();
  return { batches: gatherer.batches, volumes: gatherer.volumes };
}

/** Gives the row of each of a side's records in turn. It holds about a split of them. */
function rowsInKeyOrder(tools: Tools, segment: Segment, side: Side): () => number {
  const { kernel, budget } = tools;
  const count = segment.records[side];
  const step = Math.ceil((count * budget.splitBytes) / segment.bytes[side]);
  let rows: Uint32Array;
  let place = 0;
  return () => {
    if (place % step === 0) {
      kernel.exports.reset();
      rows = rowsOf(kernel, fetchRecords(tools, segment, side, place, Math.min(count, place + step)));
    }
    return rows[place++ % step]!;
  };
}

class Gatherer implements Located {
  readonly batches: Batch[] = [];
  readonly volumes: Volume[];
  private readonly gathered: Uint32Array;
  private readonly theirStretches: Uint32Array;
  private count = 0;

  constructor(
    private readonly store: Store,
    private readonly stretches: Stretches,
    batchSize: number,
  ) {
    this.volumes = Array.from({ length: stretches.counts.left + stretches.counts.right }, emptyVolume);
    this.gathered = new Uint32Array(LOCATION.numbers * batchSize);
    this.theirStretches = new Uint32Array(batchSize);
  }

  add(isRight: boolean, row: number, group: number, n: number, partners: number): void {
    const { records, counts } = this.stretches;
    const stretch = Math.floor(row / records) + (isRight ? counts.left : 0);
    const volume = this.volumes[stretch]!;
    volume.pairs += partners;
    if (partners > 0) volume.matchedLeft++;
    else if (isRight) volume.rightOnly++;
    else volume.leftOnly++;
    const { gathered, theirStretches } = this;
    const at = LOCATION.numbers * this.count;
    gathered[at + LOCATION.place] = row % records;
    gathered[at + LOCATION.group] = group;
    gathered[at + LOCATION.n] = n;
    gathered[at + LOCATION.partners] = partners;
    theirStretches[this.count++] = stretch;
    if (this.count === theirStretches.length) this.endBatch();
  }

  /** A counting sort. */
  endBatch(): void {
    const bounds = new Uint32Array(this.volumes.length + 1);
    const { gathered: items, count } = this;
    const stretches = this.theirStretches.subarray(0, count);
    for (let n = 0; n < stretches.length; n++) bounds[stretches[n]!]! += LOCATION.numbers;
    for (let stretch = 1; stretch < bounds.length; stretch++) bounds[stretch]! += bounds[stretch - 1]!;
    const sorted = new Uint32Array(LOCATION.numbers * count);
    for (let n = 0; n < stretches.length; n++) {
      const to = (bounds[stretches[n]!]! -= LOCATION.numbers);
      for (let at = 0; at < LOCATION.numbers; at++) sorted[to + at] = items[LOCATION.numbers * n + at]!;
    }
    this.batches.push({ locations: this.store.put(sorted), bounds });
    this.count = 0;
  }
}
