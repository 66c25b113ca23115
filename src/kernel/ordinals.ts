// Values that are compared by size. See assembly/ordinals.ts and assembly/sweepKeys.ts.
import { valueOn, type Axis } from '../join/keys/axes';
import { ONLY_GROUP } from '../join/keys/comparisons';
import type { KeyColumn } from '../join/keys/keying';
import type { Handle, Keys, Records } from './exports';
import type { Kernel } from './kernel';
import { keysOf } from './keys';

/** Dates repeat, and times of day do not. */
const MOST_REMEMBERED = 1 << 13;

/** As in assembly/ordinals.ts. */
const SCALE = { number: 0, time: 1, clock: 2 };

/** Told of the first record whose cell on an axis is neither NULL nor readable. */
export type OnMisfit = (record: number, axis: number) => void;

/** A cell for each record. */
export function ordinalsOf(kernel: Kernel, records: Records, axis: Axis): Handle {
  const matching = axis.scale === 'time' ? { nulls: axis.matching.nulls } : axis.matching;
  const texts = keysOf(kernel, records, [{ ...axis, matching }]);
  const answers = new Map<string, Handle>();
  kernel.host.comparedPart = (_, start, length) => {
    const text = kernel.viewAt(start, length).toString();
    const answer = answers.get(text) ?? kernel.load(Buffer.from(valueOn(axis, text) ?? ''));
    if (answers.size < MOST_REMEMBERED) answers.set(text, answer);
    return answer;
  };
  return kernel.exports.ordinalsOf(texts, SCALE[axis.scale], axis.descending);
}

/** Sort keys under which a left record comes after just those right ones of its group that pass the first comparison. */
export function sweepKeys(
  kernel: Kernel,
  records: Records,
  { keying, axes, reducers }: { keying: KeyColumn[]; axes: Axis[]; reducers: number },
  onMisfit?: OnMisfit,
): Keys {
  const { exports } = kernel;
  const ordinals = Uint32Array.from(axes, (axis, n) => {
    const cells = ordinalsOf(kernel, records, axis);
    if (exports.misfit.value >= 0) onMisfit?.(exports.misfit.value, n);
    return cells;
  });
  const { side, strict } = axes[0]!;
  const isFirstInTie = side === (strict ? 'left' : 'right');
  const onlyGroup = kernel.load(Buffer.from(keying.length === 0 ? ONLY_GROUP : ''));
  const keys = keysOf(kernel, records, keying);
  return exports.sweepKeys(keys, onlyGroup, kernel.load(ordinals), isFirstInTie ? 1 : 2, reducers);
}

export const ranksOf = (kernel: Kernel, cells: Handle): Uint32Array =>
  kernel.numbers(kernel.exports.ranksOf(cells)).slice();
