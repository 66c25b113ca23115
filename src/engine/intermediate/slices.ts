import type { Handle } from '../../kernel/exports';
import type { Extent } from '../runtime/store';
import type { Tools } from '../runtime/tools';
import type { SortedRun } from './runs';

/** Some of an extent's bytes. */
export interface Portion extends Extent {
  start: number;
  end: number;
}

/** A run, the first range that it may have keys of, and the bounds of its slices of that range and the later ones. */
export interface CutRun {
  run: SortedRun;
  firstRange: number;
  /** For each bound, the bytes of keys and of records before it. */
  bounds: Uint32Array;
}

const CUT_NUMBERS = 2;

export const reaches = ({ firstRange, bounds }: CutRun, range: number): boolean =>
  CUT_NUMBERS * (range - firstRange + 1) < bounds.length;

export const hasSlice = ({ firstRange, bounds }: CutRun, range: number): boolean =>
  bounds[CUT_NUMBERS * (range - firstRange)] !== bounds[CUT_NUMBERS * (range - firstRange + 1)];

const FIELDS = { keys: 0, records: 4, firstRow: 8, numbers: 9 };

/** What each run has of one range of keys. There are runs times ranges of these, so they are kept as plain numbers. */
export class Slices {
  constructor(readonly numbers: ArrayLike<number>) {}

  /** The numbers for one range. */
  static of(cuts: CutRun[], range: number): Float64Array {
    const numbers = new Float64Array(FIELDS.numbers * cuts.length);
    cuts.forEach(({ run: { keys, records, firstRow }, firstRange, bounds }, slice) => {
      const at = CUT_NUMBERS * (range - firstRange);
      const next = at + CUT_NUMBERS;
      const first = FIELDS.numbers * slice;
      numbers.set([keys.address, keys.length, bounds[at]!, bounds[next]!], first + FIELDS.keys);
      numbers.set([records.address, records.length, bounds[at + 1]!, bounds[next + 1]!], first + FIELDS.records);
      numbers[first + FIELDS.firstRow] = firstRow;
    });
    return numbers;
  }

  /** The numbers for records that are not merged, and so need no keys. */
  static ofRecords(slices: (Portion & { firstRow: number })[]): Float64Array {
    const numbers = new Float64Array(FIELDS.numbers * slices.length);
    slices.forEach(({ address, length, start, end, firstRow }, slice) => {
      numbers.set([address, length, start, end], FIELDS.numbers * slice + FIELDS.records);
      numbers[FIELDS.numbers * slice + FIELDS.firstRow] = firstRow;
    });
    return numbers;
  }

  get count(): number {
    return this.numbers.length / FIELDS.numbers;
  }

  portion(slice: number, section: 'keys' | 'records'): Portion {
    const { numbers } = this;
    const at = FIELDS.numbers * slice + FIELDS[section];
    return { address: numbers[at]!, length: numbers[at + 1]!, start: numbers[at + 2]!, end: numbers[at + 3]! };
  }

  portions(section: 'keys' | 'records'): Portion[] {
    return Array.from({ length: this.count }, (_, slice) => this.portion(slice, section));
  }

  get firstRows(): Uint32Array {
    return new Uint32Array(this.count).map((_, slice) => this.numbers[FIELDS.numbers * slice + FIELDS.firstRow]!);
  }
}

export const sizeOf = (portions: Portion[]): number => portions.reduce((sum, { start, end }) => sum + end - start, 0);

/** Brings them into the kernel, one after another. */
export function fetchPortions({ kernel, store }: Tools, portions: Portion[]): Handle {
  return kernel.make(sizeOf(portions), (target) => {
    let at = 0;
    for (const portion of portions)
      store.read(portion, target.subarray(at, (at += portion.end - portion.start)), portion.start);
  });
}
