import { likelyScale, scalesOf } from '../join/keys/axes';
import { readTime } from '../join/keys/dates';
import type { Job } from '../join/description';
import type { Finding } from '../join/problem';
import { fileNames } from '../join/sideNames';
import { both, SIDES, type Both } from '../join/sides';
import { message } from '../messages';
import { exampleOf, type Counted } from './counted';
import { sampleOf } from './sampleKeys';

const KEYS_TO_JUDGE = 300;
/** Dates match little when less than this share of the left rows finds a partner. */
const LITTLE = 0.5;
/** The share of the unmatched left keys that must have an earlier date on the right. */
const MOST = 0.5;

/** Sales on any day, and rates from some days on: the dates seldom meet, but lie among each other. */
export function asOf(run: Counted, { on }: Pick<Job, 'on'>): Finding[] {
  const { matched, records, keyless } = run.tally.sides.left;
  if (matched >= LITTLE * (records - keyless)) return [];
  const shared = sampleOf(run, 'both', KEYS_TO_JUDGE).keys;
  const alone = both((side) => sampleOf(run, side, KEYS_TO_JUDGE).keys);
  const keys = { left: alone.left, right: [...alone.right, ...shared] };

  const part = on.findIndex((_, n) => {
    const texts = both((side) => keys[side].map(({ parts }) => parts[n]!));
    const all = [...texts.left, ...texts.right];
    if (!all.every((text) => scalesOf(text).includes('time')) || likelyScale(all) !== 'time') return false;
    return interleave(both((side) => texts[side].map((text) => readTime(text)!).sort()));
  });
  if (part < 0 || (on.length > 1 && !shareOtherParts(keys, part))) return [];

  const { left: leftFile, right: rightFile } = fileNames(run.tables);
  const column = run.tables.left.columns[run.keyColumns.left[part]!]!;
  return [
    {
      kind: 'as-of',
      severity: 'warning',
      message: message('datesInterleave', { leftFile, rightFile, column, matched, records }),
      count: records - keyless - matched,
      examples: SIDES.map((side) => exampleOf(run, keys[side][0]!.group, side)),
      remedy: { option: 'on', value: on.with(part, { ...on[part]!, sign: '>=', closest: true }) },
    },
  ];
}

/** Most left dates have an earlier right one, and the right ones do not all end before the left ones start. */
function interleave({ left, right }: Both<string[]>): boolean {
  if (left.length === 0 || right.length === 0) return false;
  return left.filter((time) => time > right[0]!).length >= MOST * left.length && right.at(-1)! > left[0]!;
}

/** Where the rest of the key never meets, the dates are not what keeps the rows apart. */
function shareOtherParts(keys: Both<{ parts: string[] }[]>, part: number): boolean {
  const others = both((side) => keys[side].map(({ parts }) => parts.toSpliced(part, 1).join('\0')));
  return others.left.some((key) => others.right.includes(key));
}
