import { nthPairing, rowCount, type Rule } from '../../join/joinTypes';
import { LOCATION_NUMBERS, RIGHT_ONLY } from '../inputOrder';
import { sortedValues } from '../reducePhase';
import type { Shuffled } from '../runJob';
import { emptyVolume, rowsIn, type Volume } from '../segment';
import type { Extent } from '../store';
import { pause } from '../task';
import { pagedStretches, type RowIndex, type RowSource } from './rowIndex';

/** How many locations a page may have to look through. */
const STRETCH_NUMBERS = 16_384 * LOCATION_NUMBERS;

/** Sorts the records' locations into input order, once. That order can then be paged under any rule. */
export async function inputOrder({ workspace, groups }: Shuffled): Promise<(rule: Rule) => RowIndex> {
  const { store } = workspace;
  const requests = groups.segments.map((segment, index) => ({ segment, firstGroup: groups.firstGroups[index]! }));
  const pieces = sortedValues(
    workspace,
    requests,
    (request) => workspace.perform('locate', request),
    () => pause({}),
  );
  const stretches: { locations: Extent; volume: Volume }[] = [];
  for await (const { buffer, byteOffset, length } of pieces) {
    const numbers = new Float64Array(buffer, byteOffset, length / 8);
    for (let at = 0; at < numbers.length; at += STRETCH_NUMBERS) {
      const locations = numbers.subarray(at, at + STRETCH_NUMBERS);
      stretches.push({ locations: store.put(locations), volume: volumeOf(locations) });
    }
  }
  return (rule) =>
    pagedStretches(
      stretches.map(({ volume }) => rowsIn(volume, rule)),
      (stretch, from) => rowsAt(store.getFloat64s(stretches[stretch]!.locations), rule, from),
    );
}

function volumeOf(locations: Float64Array): Volume {
  const volume = emptyVolume();
  for (let at = 0; at < locations.length; at += LOCATION_NUMBERS) {
    const partners = locations[at + 2]!;
    if (partners === RIGHT_ONLY) volume.rightOnly++;
    else if (partners === 0) volume.leftOnly++;
    else {
      volume.matchedLeft++;
      volume.pairs += partners;
    }
  }
  return volume;
}

function* rowsAt(locations: Float64Array, rule: Rule, skip: number): Generator<RowSource> {
  for (let at = 0, first = skip; at < locations.length; at += LOCATION_NUMBERS) {
    const [group, record, partners] = [locations[at]!, locations[at + 1]!, locations[at + 2]!];
    const isRight = partners === RIGHT_ONLY;
    // The group as one record sees it: itself and all its partners.
    const size = { left: isRight ? 0 : 1, right: isRight ? 1 : partners, keyless: false };
    const rows = rowCount(rule, size);
    for (let n = first; n < rows; n++) {
      yield isRight ? { group, left: null, right: record } : { ...nthPairing(rule, size, n), group, left: record };
    }
    first = Math.max(0, first - rows);
  }
}
