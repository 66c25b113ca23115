// Partners lie anywhere among a segment's right records, so those that some rows need are fetched one by one.
import type { Rule } from '../../../join/joinTypes';
import { bind, BLOCK } from '../../../kernel/blocks';
import type { Blocks, BoundBlocks, Records } from '../../../kernel/exports';
import { piecesOf, someOf } from '../../../kernel/sorting';
import { firstWhere } from '../../runtime/search';
import { packPortions, type Extent, type Portion } from '../../runtime/portions';
import type { Tools } from '../../runtime/tools';
import { LAYOUT } from '../layouts';
import { gather } from '../slices';
import type { Leg } from './legs';
import { sweepAt, sweptRows } from './rows';

/** Reading so many records in vain is quicker than another read. */
const SMALL_GAP = 4;

/** The blocks of some rows. `fetchLefts` gives the left records from one place up to another. */
export function sweptBlocks(
  tools: Tools,
  sweep: Extent,
  { rule, from, to }: { rule: Rule; from: number; to: number },
  fetchLefts: (first: number, end: number) => Records,
): BoundBlocks {
  const numbers = new Uint32Array(BLOCK.numbers * (to - from));
  const wanted = new Uint32Array(to - from);
  let [last, count] = [-BLOCK.numbers, 0];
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
      last += BLOCK.numbers;
      numbers[last + BLOCK.layout] = layout;
      numbers[last + BLOCK.left] = left;
      numbers[last + BLOCK.right] = right;
      numbers[last + BLOCK.rightCount] = Number(hasRight);
      if (hasRight) wanted[count++] = right;
    }
    if (hasLeft) numbers[last + BLOCK.leftCount]!++;
  });

  const blocks = numbers.subarray(0, last + BLOCK.numbers);
  const stretches = stretchesOf(sweepAt(tools.store, sweep).legs, wanted.subarray(0, count).sort());
  let place = 0;
  const endsAfterPlace = (n: number): boolean => stretches[n]!.end > place;
  for (let at = 0; at < blocks.length; at += BLOCK.numbers) {
    if (blocks[at + BLOCK.rightCount] === 0) continue;
    place = blocks[at + BLOCK.right]!;
    const { start, before } = stretches[firstWhere(0, stretches.length, endsAfterPlace)]!;
    blocks[at + BLOCK.right] = before + place - start;
  }
  const { kernel } = tools;
  const rights = fetchStretches(tools, stretches);
  return bind(kernel, kernel.load(blocks) as Blocks, (side, first, end) =>
    side === 'left' ? fetchLefts(first, end) : someOf(kernel, rights, first, end),
  );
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
  const counts = stretches.map(({ start, end }) => end - start);
  const slices = { records: packPortions(portions), firstRows: new Uint32Array(portions.length) };
  return gather(tools, slices, piecesOf(kernel, counts), 0, countThrough(stretches.at(-1)));
}
