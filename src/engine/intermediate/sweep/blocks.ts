// Partners lie anywhere among a segment's right records, so those that some rows need are fetched one by one.
import type { Rule } from '../../../join/joinTypes';
import type { Records } from '../../../kernel/exports';
import type { Blocks } from '../../../kernel/rows';
import { firstWhere } from '../../runtime/search';
import type { Extent } from '../../runtime/store';
import type { Tools } from '../../runtime/tools';
import { LAYOUT } from '../layouts';
import { BLOCK_NUMBERS } from '../pairings';
import { fetchPortions, type Portion } from '../slices';
import type { Leg } from './legs';
import { sweepAt, sweptRows } from './rows';

const BLOCK = { layout: 0, left: 1, leftCount: 2, right: 3, rightCount: 4 };
/** Reading so many records in vain is quicker than another read. */
const SMALL_GAP = 4;

/** The blocks of some rows, whose right records count within `rights`. */
export function sweptBlocks(tools: Tools, sweep: Extent, rule: Rule, from: number, to: number) {
  const numbers = new Uint32Array(BLOCK_NUMBERS * (to - from));
  const wanted = new Uint32Array(to - from);
  let [last, count] = [-BLOCK_NUMBERS, 0];
  sweptRows(tools, sweep, rule, { from, to }, (layout, left, right) => {
    const hasLeft = layout !== LAYOUT.rightOnly;
    const hasRight = layout === LAYOUT.pair || !hasLeft;
    const goesOn =
      hasLeft &&
      last >= 0 &&
      numbers[last + BLOCK.layout] === layout &&
      numbers[last + BLOCK.right] === right &&
      numbers[last + BLOCK.left]! + numbers[last + BLOCK.leftCount]! === left;
    if (!goesOn) {
      last += BLOCK_NUMBERS;
      numbers[last + BLOCK.layout] = layout;
      numbers[last + BLOCK.left] = left;
      numbers[last + BLOCK.right] = right;
      numbers[last + BLOCK.rightCount] = Number(hasRight);
      if (hasRight) wanted[count++] = right;
    }
    if (hasLeft) numbers[last + BLOCK.leftCount]!++;
  });

  const blocks: Blocks = numbers.subarray(0, last + BLOCK_NUMBERS);
  const stretches = stretchesOf(sweepAt(tools.store, sweep).legs, wanted.subarray(0, count).sort());
  let place = 0;
  const endsAfterPlace = (n: number): boolean => stretches[n]!.end > place;
  for (let at = 0; at < blocks.length; at += BLOCK_NUMBERS) {
    if (blocks[at + BLOCK.rightCount] === 0) continue;
    place = blocks[at + BLOCK.right]!;
    const { start, before } = stretches[firstWhere(0, stretches.length, endsAfterPlace)]!;
    blocks[at + BLOCK.right] = before + place - start;
  }
  return { blocks, rights: fetchStretches(tools, stretches) };
}

/** Neighbouring right records of one leg, and how many the stretches before it have. */
interface Stretch {
  leg: Leg;
  start: number;
  end: number;
  before: number;
}

function stretchesOf(legs: Leg[], places: Uint32Array): Stretch[] {
  const stretches: Stretch[] = [];
  let [index, open] = [0, undefined as Stretch | undefined];
  for (let n = 0; n < places.length; n++) {
    const place = places[n]!;
    while (place >= legs[index]!.first.right + legs[index]!.records.right) index++;
    const leg = legs[index]!;
    if (open?.leg === leg && place <= open.end + SMALL_GAP) open.end = place + 1;
    else stretches.push((open = { leg, start: place, end: place + 1, before: countThrough(open) }));
  }
  return stretches;
}

const countThrough = (last?: Stretch): number => (last ? last.before + last.end - last.start : 0);

function fetchStretches(tools: Tools, stretches: Stretch[]): Records {
  const { kernel, store } = tools;
  const offset = Buffer.alloc(4);
  const offsetOf = (leg: Leg, place: number): number => {
    store.read(leg.offsets, offset, 4 * (place - leg.first.right));
    return offset.readUInt32LE();
  };
  const portions = stretches.map(({ leg, start, end }): Portion => {
    const { address, length } = leg.piles.right[0]!;
    return { address, length, start: offsetOf(leg, start), end: offsetOf(leg, end) };
  });
  const [records, count] = [fetchPortions(tools, portions), countThrough(stretches.at(-1))];
  kernel.host.fetchSlice = () => records;
  return kernel.exports.gather(kernel.load(Uint32Array.of(0, count)), kernel.load(Uint32Array.of(0)), 0, count);
}
