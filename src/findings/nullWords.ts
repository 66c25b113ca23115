import { isMatched } from '../join/joinTypes';
import { comparedText, keyParts } from '../join/keys';
import type { Matching } from '../join/matching';
import { EXAMPLES_PER_FINDING, type Finding } from '../join/problem';
import { message } from '../messages';
import { SIDES } from '../join/description';
import { exampleOf, type Counted } from './counted';

/** How Sqoop and many exports spell a missing value. */
const WORDS = ['null', 'NULL'];

export function nullWords(run: Counted, { nulls = [] }: Matching): Finding[] {
  const found = groupsWithWord(run).filter((group) => isMatched(run.groups.size(group)));
  if (found.length === 0) return [];
  const rows = { left: 0, right: 0 };
  // The key may have had its case folded, and a null is declared as it is spelt in the file.
  const words = new Set<string>();
  for (const side of SIDES) {
    const columns = run.keyColumns[side];
    for (const group of found) {
      const size = run.groups.size(group)[side];
      rows[side] += size;
      for (let n = 0; n < size; n++) {
        const view = run.groups.load(group, side, n);
        for (const text of columns.map((column) => comparedText(view.cell(column)))) {
          if (text.toLowerCase() === 'null') words.add(text);
        }
      }
    }
  }
  return [
    {
      kind: 'null-word',
      severity: 'warning',
      message: message('matchedOnNull', { rows, words: [...words] }),
      count: rows.left + rows.right,
      examples: found.slice(0, EXAMPLES_PER_FINDING).map((group) => exampleOf(run, group, 'left')),
      remedy: { option: 'nulls', value: [...nulls, ...words] },
    },
  ];
}

function groupsWithWord({ groups, keyColumns }: Counted): number[] {
  const partCount = keyColumns.left.length;
  if (partCount === 1) return WORDS.flatMap((word) => groups.find(word) ?? []);
  const found: number[] = [];
  for (let segment = 0; segment < groups.segments.length; segment++) {
    const { bytes } = groups.read(segment).keys;
    if (!WORDS.some((word) => bytes.includes(word))) continue;
    for (let group = groups.firstGroups[segment]!; group < groups.firstGroups[segment + 1]!; group++) {
      if (keyParts(groups.key(group), partCount).some((part) => WORDS.includes(part))) found.push(group);
    }
  }
  return found;
}
