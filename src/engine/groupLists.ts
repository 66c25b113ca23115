import { isMatched, kindOf } from '../join/joinTypes';
import { keyLabel } from '../join/keys';
import type { GroupQuery } from '../join/run';
import type { Shuffled } from './runJob';

const fold = (text: string): string => text.normalize('NFC').toLowerCase();

/** The indexes of the groups that a query lists. A key that equals the search comes first. */
export function listGroups({ groups, keyColumns }: Shuffled, { kind, search, order }: GroupQuery): Uint32Array {
  const wanted = fold(search.trim());
  const exact: number[] = [];
  const others: number[] = [];
  for (let group = 0; group < groups.count; group++) {
    const size = groups.size(group);
    if (kind && !(kind === 'matched' ? isMatched(size) : kindOf(size) === kind)) continue;
    const label = wanted && fold(keyLabel(groups.key(group), keyColumns.left.length));
    if (label.includes(wanted)) (wanted && label === wanted ? exact : others).push(group);
  }
  if (order === 'size') {
    const records = (group: number): number => {
      const { left, right } = groups.size(group);
      return left + right;
    };
    others.sort((a, b) => records(b) - records(a));
  }
  return new Uint32Array(exact.concat(others));
}
