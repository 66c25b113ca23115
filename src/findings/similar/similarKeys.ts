import { keyingOf, readerOf } from '../../join/keys/keying';
import { keyPair, partOf, type KeyPair } from '../../join/keys/keyPairs';
import { keyParts } from '../../join/keys/keys';
import { MOST_SUGGESTED_PAIRS } from '../../join/limits';
import type { Matching } from '../../join/keys/matching';
import { EXAMPLES_PER_FINDING, type Finding } from '../../join/problem';
import { fileNames } from '../../join/sideNames';
import { both, SIDES, type Both, type Side } from '../../join/sides';
import { message } from '../../messages';
import { exampleOf, type Counted } from '../counted';
import { SAMPLE_KEYS, sampleOf, type Sample } from '../sampleKeys';
import { areCodes, hasWords } from './names';
import { pairUp, type Likely } from './pairUp';

const PAIRS_IN_MESSAGE = 5;
const FEW_GROUPS = 2000;

/** Lists the unmatched keys that are spelt nearly like an unmatched key of the other side. It joins none of them. */
export function similarKeys(run: Counted, matching: Matching): Finding[] {
  const parts = run.keyColumns.left.map((_, part) => part).filter((part) => mayHoldNames(run, part));
  if (parts.length === 0) return [];
  const samples = both((side) => sampleOf(run, side, SAMPLE_KEYS));
  const isLoose = matching.match?.includes('loose');
  const keys = both((side) =>
    samples[side].keys.map((key) => ({ ...key, texts: isLoose ? keyCells(run, key.group, side) : key.parts })),
  );
  const named = parts.filter((part) => !areCodes([...keys.left, ...keys.right].map((key) => key.texts[part]!)));
  if (named.length === 0) return [];
  const likely = pairUp(keys, named, rejectionTest(run, matching));
  const isPartial = SIDES.some((side) => samples[side].scale > 1);
  return likely.length > 0 || isPartial ? [findingOf(run, matching, likely, isPartial ? samples : undefined)] : [];
}

/** In a large join, the commonest unmatched keys show whether to look. So one on ids costs nothing here. */
function mayHoldNames({ tally, groups, keyColumns }: Counted, part: number): boolean {
  const isWordy = (group: number): boolean => hasWords(keyParts(groups.key(group), keyColumns.left.length)[part]!);
  return groups.count <= FEW_GROUPS || SIDES.some((side) => tally.unmatched[side].groups.some(isWordy));
}

function keyCells({ groups, keyColumns }: Counted, group: number, side: Side): string[] {
  const cells = groups.cells(group, side, 0);
  return keyColumns[side].map((column) => cells[column] ?? '');
}

function rejectionTest(run: Counted, matching: Matching): (pair: Likely) => boolean {
  const keying = keyingOf(run, matching);
  const readers = both((side) => keying[side].map(readerOf));
  const rejected = new Set(
    matching.pairs
      ?.filter(({ rejected }) => rejected)
      .map((pair) => [partOf(pair), ...SIDES.map((side) => readers[side][partOf(pair)]?.(pair[side]))].join('\0')),
  );
  return ({ part, left, right }) => rejected.has([part, left.parts[part], right.parts[part]].join('\0'));
}

function findingOf(run: Counted, { match = [] }: Matching, likely: Likely[], samples?: Both<Sample>): Finding {
  // A pair is kept as the files spell it, so that it outlasts a change of rules.
  const spelt = ({ part, ...keys }: Likely): KeyPair =>
    keyPair(
      both((side) => (match.length === 0 ? keys[side].parts[part]! : keyCells(run, keys[side].group, side)[part]!)),
      part,
    );
  const pairs = likely.slice(0, MOST_SUGGESTED_PAIRS).map(spelt);
  const keyCount = (count: (side: Side) => number): number => count('left') + count('right');
  return {
    kind: 'similar-keys',
    severity: likely.length > 0 ? 'warning' : 'info',
    message: message('similarKeys', {
      files: fileNames(run.tables),
      count: likely.length,
      best: pairs.slice(0, PAIRS_IN_MESSAGE),
      looked: samples && {
        some: keyCount((side) => samples[side].keys.length),
        all: keyCount((side) => run.tally.unmatched[side].count),
      },
    }),
    count: likely.reduce((rows, { left, right }) => rows + left.size.left + right.size.right, 0),
    estimated: samples !== undefined,
    examples: likely
      .slice(0, EXAMPLES_PER_FINDING)
      .map(({ left, right }) => ({ ...exampleOf(run, left.group, 'left'), partner: run.groups.key(right.group) })),
    pairs,
  };
}
