import { both, type Both } from '../join/sides';
import { isMatched } from '../join/joinTypes';
import { comparedText, keyParts } from '../join/keys/keys';
import type { Matching } from '../join/keys/matching';
import { EXAMPLES_PER_FINDING, type Finding } from '../join/problem';
import { fileNames } from '../join/sideNames';
import { message } from '../messages';
import { exampleOf, type Counted } from './counted';
import { sampleOf } from './sampleKeys';

/** How Sqoop, R, Excel, pandas and people spell a missing value. All but the first can be real keys too. */
const SPELLINGS = ['NULL', 'NA', 'N/A', '#N/A', 'NaN', 'None', '-'];
const WORDS = new Set(SPELLINGS.flatMap((word) => [word, word.toLowerCase(), word.toUpperCase()]).concat('Null'));
const LONGEST_WORD = 4;
const FIRST_BYTES = [...new Set([...WORDS].map((word) => word.charCodeAt(0)))];

/** A word is like a column's other keys when this share of them have its shape. */
const ALIKE = 0.2;
const OTHER_KEYS = 200;

/** A word, and the matched groups that have it as one part of their key. */
interface Use {
  word: string;
  part: number;
  groups: number[];
}

export function nullWords(run: Counted, { nulls = [] }: Matching): Finding[] {
  const uses = usesOfWords(run).filter((use) => isSuspect(run, use));
  if (uses.length === 0) return [];
  const found = [...new Set(uses.flatMap(({ groups }) => groups))];
  const rows = rowsIn(run, found);
  // The key may have had its case folded, and the word is better shown as the file has it.
  const spelt = ({ groups, part }: Use): string =>
    comparedText(run.groups.cells(groups[0]!, 'left', 0)[run.keyColumns.left[part]!]!);
  const words = [...new Set(uses.map(spelt))];
  return [
    {
      kind: 'null-word',
      severity: 'warning',
      message: message('matchedOnNull', {
        files: fileNames(run.tables),
        rows,
        words,
        rowsAfter: run.tally.rows.inner - pairsIn(run, found),
      }),
      count: rows.left + rows.right,
      examples: found.slice(0, EXAMPLES_PER_FINDING).map((group) => exampleOf(run, group, 'left')),
      remedy: { option: 'nulls', value: [...nulls, ...words] },
    },
  ];
}

const rowsIn = (run: Counted, groups: number[]): Both<number> =>
  both((side) => groups.reduce((sum, group) => sum + run.groups.size(group)[side], 0));

const pairsIn = (run: Counted, groups: number[]): number =>
  groups.map((group) => run.groups.size(group)).reduce((sum, { left, right }) => sum + left * right, 0);

/** Namibia's NA has the shape of the other countries' codes, and repeats only where they do. */
function isSuspect(run: Counted, { word, part, groups }: Use): boolean {
  if (word.toLowerCase() === 'null') return true;
  const { matched, manyToMany } = run.tally;
  const repeating = groups.map((group) => run.groups.size(group)).filter(({ left, right }) => left > 1 && right > 1);
  const othersRepeat = manyToMany.count - repeating.length > (matched.count - groups.length) / 2;
  if (repeating.length > 0 && !othersRepeat) return true;

  const others = (['both', 'left', 'right'] as const)
    .flatMap((sides) => sampleOf(run, sides, OTHER_KEYS).keys.map(({ parts }) => parts[part]!))
    .filter((other) => !WORDS.has(other));
  // A short word passes for a code, which has its length. A longer one passes for any word.
  const shapeOf = (text: string): string => {
    const shape = text.replace(/\p{Lu}/gu, 'A').replace(/\p{Ll}/gu, 'a');
    return word.length < LONGEST_WORD ? shape : shape.replace(/(.)\1+/g, '$1').replace(/ .*/s, '');
  };
  return others.filter((other) => shapeOf(other) === shapeOf(word)).length < Math.max(1, ALIKE * others.length);
}

function usesOfWords(run: Counted): Use[] {
  const { groups } = run;
  const partCount = run.keyColumns.left.length;
  const leads = partCount === 1 ? [...WORDS].flatMap((word) => groups.find(word) ?? []) : groupsWithShortPart(run);
  const uses = new Map<string, Use>();
  for (const group of leads.filter((one) => isMatched(groups.size(one)))) {
    for (const [part, word] of keyParts(groups.key(group), partCount).entries()) {
      if (!WORDS.has(word)) continue;
      const use = uses.get(part + word) ?? { word, part, groups: [] };
      uses.set(part + word, use);
      use.groups.push(group);
    }
  }
  return [...uses.values()];
}

/** The groups with a part that is as short as a word, and starts like one. */
function groupsWithShortPart({ groups }: Counted): number[] {
  const found: number[] = [];
  for (let segment = 0; segment < groups.segments.length; segment++) {
    const { bytes, bounds } = groups.read(segment).keys;
    if (!FIRST_BYTES.some((byte) => bytes.includes(byte))) continue;
    const first = groups.firstGroups[segment]!;
    for (let group = 0; group < groups.firstGroups[segment + 1]! - first; group++) {
      if (hasShortPart(bytes, bounds[group]!, bounds[group + 1]!)) found.push(first + group);
    }
  }
  return found;
}

function hasShortPart(bytes: Uint8Array, from: number, end: number): boolean {
  for (let start = from, at = from; start < end; start = ++at) {
    while (at < end && bytes[at] !== 0) at++;
    if (at - start <= LONGEST_WORD && FIRST_BYTES.includes(bytes[start]!)) return true;
  }
  return false;
}
