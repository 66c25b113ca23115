import type { Handle, Records } from '../../kernel/exports';
import { endsOf, pickPortions, PORTION_NUMBERS, putPortion, type Portions } from '../runtime/portions';
import type { Tools } from '../runtime/tools';
import type { SortedRun } from './runs';

/** A run, the first range that it may have keys of, and the bounds of its slices of that range and the later ones. */
export interface CutRun {
  run: SortedRun;
  firstRange: number;
  /** For each bound, the bytes of keys and of records before it. */
  bounds: Uint32Array;
}

const CUT_NUMBERS = 2;

/** The range after the last that it may have keys of. */
export const endOfRanges = ({ firstRange, bounds }: CutRun): number => firstRange + bounds.length / CUT_NUMBERS - 1;

/** What some runs have of one range of keys. They are in input order, the left ones first. */
export interface Slices {
  keys: Portions;
  records: Portions;
  /** The row that each one's records count theirs from. */
  firstRows: Uint32Array;
  lefts: number;
}

/** It leaves out those that are empty. */
export function slicesOf(cuts: CutRun[], range: number): Slices {
  const keys = new Float64Array(PORTION_NUMBERS * cuts.length);
  const records = new Float64Array(keys.length);
  const firstRows = new Uint32Array(cuts.length);
  let [count, lefts] = [0, 0];
  for (let n = 0; n < cuts.length; n++) {
    const { run, firstRange, bounds } = cuts[n]!;
    const cut = CUT_NUMBERS * (range - firstRange);
    if (range >= endOfRanges(cuts[n]!) || bounds[cut] === bounds[cut + CUT_NUMBERS]) continue;
    putPortion(keys, count, run.keys, bounds[cut]!, bounds[cut + CUT_NUMBERS]!);
    putPortion(records, count, run.records, bounds[cut + 1]!, bounds[cut + CUT_NUMBERS + 1]!);
    firstRows[count++] = run.firstRow;
    if (run.side === 'left') lefts++;
  }
  const filled = PORTION_NUMBERS * count;
  return {
    keys: keys.slice(0, filled),
    records: records.slice(0, filled),
    firstRows: firstRows.slice(0, count),
    lefts,
  };
}

type Reader = Omit<Tools, 'budget'>;

/** Brings them into the kernel, one after another, and says where each ends. */
export function fetchPortions({ kernel, store }: Reader, portions: Portions): { bytes: Handle; ends: Uint32Array } {
  const ends = new Uint32Array(endsOf(portions));
  return { bytes: kernel.make(ends.at(-1) ?? 0, (target) => store.readAll(portions, target)), ends };
}

/** Lists some slices' records in the order that the pieces give, from one place in it up to another. */
export function gather(
  tools: Reader,
  slices: Pick<Slices, 'records' | 'firstRows'>,
  pieces: Handle,
  from: number,
  to: number,
): Records {
  const { kernel } = tools;
  const used = kernel.exports.slicesFor(pieces, slices.firstRows.length, from, to);
  const { bytes, ends } = fetchPortions(tools, pickPortions(slices.records, kernel.numbers(used)));
  const cursors = kernel.exports.cursorsIn(bytes, used, kernel.load(ends), kernel.load(slices.firstRows));
  return kernel.exports.gather(pieces, cursors, from, to);
}
