import { foldName, headerNames } from '../join/columns/columns';
import { SIDES, type Side } from '../join/sides';
import { keyingOf, readerOf } from '../join/keys/keying';
import { keyFromParts, NO_KEY } from '../join/keys/keys';
import type { Matching } from '../join/keys/matching';
import { EXAMPLES_PER_FINDING, type Finding } from '../join/problem';
import { message } from '../messages';
import { exampleOf, type Counted } from './counted';

/** A hot key may happen to be its column's name. */
const MOST_CHECKED = 10_000;

/** Files that were pasted end to end have the header again in the middle. Its key is the key column's name. */
export function repeatedHeaders(run: Counted, matching: Matching): Finding[] {
  return SIDES.flatMap((side): Finding[] => {
    const { name: file, columns, hasHeader } = run.tables[side];
    const key = keyFromParts(keyingOf(run, matching)[side].map((part) => readerOf(part)(columns[part.column]!)));
    const group = hasHeader && key !== NO_KEY ? run.groups.find(key) : undefined;
    const repeats = group === undefined ? [] : copiesOfHeader(run, group, side);
    if (repeats.length === 0) return [];
    const examples = repeats.slice(0, EXAMPLES_PER_FINDING).map((n) => exampleOf(run, group!, side, n));
    const { place } = examples[0]!;
    const what = message('headerRepeated', { file, count: repeats.length, line: place?.line });
    return [{ kind: 'header', severity: 'warning', side, message: what, count: repeats.length, place, examples }];
  });
}

function copiesOfHeader({ tables, groups }: Counted, group: number, side: Side): number[] {
  const header = tables[side].columns.map(foldName);
  const copies: number[] = [];
  for (let n = 0; n < Math.min(groups.size(group)[side], MOST_CHECKED); n++) {
    const names = headerNames(groups.cells(group, side, n).map((cell) => cell ?? ''));
    if (names.every((name, column) => foldName(name) === header[column])) copies.push(n);
  }
  return copies;
}
