import { SIDES, type Both } from '../../join/description';
import { isMatched } from '../../join/joinTypes';
import { Uint32List } from '../../tables/bytes';
import { HeapBlocks, RecordCursor } from '../recordCursor';
import { emptyVolume, SegmentReader, type Segment, type Volume } from '../segment';
import type { Extent, Store } from '../store';
import type { Toolkit } from '../threads/operations';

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
export function locate({ store, plan }: Toolkit, { segment, stretches }: LocateRequest): Located {
  const reader = new SegmentReader(store, segment);
  const blocks = new HeapBlocks(store, reader);
  const gatherer = new Gatherer(store, stretches, 2 * plan.segmentPieces);
  for (const side of SIDES) {
    const cursor = new RecordCursor(side, 0, blocks);
    for (let group = 0; group < segment.groups; group++) {
      const size = reader.size(group);
      const partners = isMatched(size) ? size.right : 0;
      const count = side === 'left' ? size.left : size.right - partners;
      for (let n = 0; n < count; n++) {
        cursor.moveTo(reader.places, group, n);
        gatherer.add(side === 'right', cursor.row, group, n, partners);
      }
    }
  }
  gatherer.endBatch();
  return { batches: gatherer.batches, volumes: gatherer.volumes };
}

const gathered = new Uint32List();
const theirStretches = new Uint32List();

class Gatherer implements Located {
  readonly batches: Batch[] = [];
  readonly volumes: Volume[];

  constructor(
    private readonly store: Store,
    private readonly stretches: Stretches,
    private readonly batchSize: number,
  ) {
    this.volumes = Array.from({ length: stretches.counts.left + stretches.counts.right }, emptyVolume);
    gathered.length = theirStretches.length = 0;
  }

  add(isRight: boolean, row: number, group: number, n: number, partners: number): void {
    const { records, counts } = this.stretches;
    const stretch = Math.floor(row / records) + (isRight ? counts.left : 0);
    const volume = this.volumes[stretch]!;
    volume.pairs += partners;
    if (partners > 0) volume.matchedLeft++;
    else if (isRight) volume.rightOnly++;
    else volume.leftOnly++;
    gathered.push(row % records);
    gathered.push(group);
    gathered.push(n);
    gathered.push(partners);
    theirStretches.push(stretch);
    if (theirStretches.length === this.batchSize) this.endBatch();
  }

  /** A counting sort. */
  endBatch(): void {
    const bounds = new Uint32Array(this.volumes.length + 1);
    const { items } = gathered;
    const stretches = theirStretches.content;
    for (let n = 0; n < stretches.length; n++) bounds[stretches[n]!]! += LOCATION.numbers;
    for (let stretch = 1; stretch < bounds.length; stretch++) bounds[stretch]! += bounds[stretch - 1]!;
    const sorted = new Uint32Array(gathered.length);
    for (let n = 0; n < stretches.length; n++) {
      const to = (bounds[stretches[n]!]! -= LOCATION.numbers);
      for (let at = 0; at < LOCATION.numbers; at++) sorted[to + at] = items[LOCATION.numbers * n + at]!;
    }
    this.batches.push({ locations: this.store.put(sorted), bounds });
    gathered.length = theirStretches.length = 0;
  }
}
