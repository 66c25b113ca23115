import { pause, type Task } from '../engine/runtime/task';
import { both, opposite, SIDES, type Both, type Side } from '../join/sides';
import { keyingOf } from '../join/keys/keying';
import { keyFromParts, keyParts, NULL_PART, type Key } from '../join/keys/keys';
import { statedDayOrders, withRule, type Matching, type MatchRule } from '../join/keys/matching';
import { EXAMPLES_PER_FINDING, type Finding } from '../join/problem';
import { fileNames } from '../join/sideNames';
import { message } from '../messages';
import { exampleOf, labelOf, type Counted } from './counted';
import { LOOSE, looserRules, together, type Trial } from './looserRules';
import { SAMPLE_KEYS, sampleKeys, type Samples } from './sampleKeys';

/** Enough to see how a large table's keys are spelt. */
const KEYS_TO_JUDGE = 1000;
const GROUPS_PER_PAUSE = 65_536;

/** The group that a looser rule would make: its records, and for each side one of today's groups that has some. */
interface Merged {
  size: Both<number>;
  from: Partial<Both<number>>;
}

interface Outcome {
  rules: MatchRule[];
  /** The rows that would gain a partner. */
  rows: Both<number>;
  pairs: Both<number>[];
  /** Of an inner join. */
  rowsAfter: number;
  becomesManyToMany: boolean;
  estimated: Record<'rows' | 'rowsAfter', boolean>;
}

/** Tries each looser rule on the unmatched keys, and reports those that would find them partners. */
export async function nearMisses(run: Counted, matching: Matching, task: Task): Promise<Finding[]> {
  const { unmatched } = run.tally;
  if (unmatched.left.count + unmatched.right.count === 0) return [];
  const inForce = keyingOf(run, matching).left.map((part) => part.matching.match ?? []);
  const untried = looserRules(sampleKeys(run, KEYS_TO_JUDGE), inForce);
  if (untried.length === 0) return [];
  const samples = sampleKeys(run, SAMPLE_KEYS);

  const report = async (trials: Trial[], rowsToBeat = 0): Promise<Finding[]> => {
    const outcomes: Outcome[] = [];
    for (const trial of trials) outcomes.push(await attempt(run, samples, trial, task));
    const [best, other] = outcomes.sort((a, b) => total(b) - total(a));
    return best && total(best) > rowsToBeat ? [findingOf(run, matching, best, other)] : [];
  };
  const findings: Finding[] = [];
  for (const trials of untried) {
    // The loosest rule comes last, and is named only if it does more than the others.
    const rowsToBeat = trials.includes(LOOSE) ? Math.max(0, ...findings.map(({ count }) => count)) : 0;
    findings.push(...(await report(trials, rowsToBeat)));
  }
  // The parts of one key may each need another rule.
  const mayNeedSeveral = findings.length === 0 && inForce.length > 1 && untried.length > 1;
  if (!mayNeedSeveral) return findings;
  const all = untried.map(([first]) => first!);
  const stricter = all.filter((trial) => trial !== LOOSE);
  const found = stricter.length > 1 ? await report([together(stricter)]) : [];
  return found.length > 0 || stricter.length === all.length ? found : report([together(all)]);
}

const total = ({ rows }: Outcome): number => rows.left + rows.right;

async function attempt(run: Counted, samples: Samples, { rules, loosen }: Trial, task: Task): Promise<Outcome> {
  const { groups, keyColumns, tally } = run;
  const looseKey = (parts: string[], side: Side): Key =>
    keyFromParts(parts.map((text, part) => (text === NULL_PART ? text : loosen(text, side, part))));
  const merged = new Map<Key, Merged>();
  const follow = (sides: keyof Samples, side: Side) =>
    samples[sides].keys.map(({ group, size, parts }) => {
      const key = looseKey(parts, side);
      const into = merged.get(key) ?? { size: { left: 0, right: 0 }, from: {} };
      merged.set(key, into);
      return { group, size, into, scale: samples[sides].scale };
    });
  const alone = both((side) => follow(side, side));
  const matched = follow('both', 'left');

  for (let group = 0; group < groups.count; group++) {
    if (group % GROUPS_PER_PAUSE === 0) await pause(task);
    const size = groups.size(group);
    if (size.keyless) continue;
    const parts = keyParts(groups.key(group), keyColumns.left.length);
    for (const side of SIDES) {
      const into = size[side] > 0 && merged.get(looseKey(parts, side));
      if (!into) continue;
      into.size[side] += size[side];
      into.from[side] ??= group;
    }
  }

  const helped = both((side) => alone[side].filter(({ into }) => into.size[opposite(side)] > 0));
  const pairs = SIDES.flatMap((side) =>
    helped[side]
      .slice(0, EXAMPLES_PER_FINDING)
      .map(({ group, into }) => ({ ...into.from, [side]: group }) as Both<number>),
  );
  const newPairs = [...helped.left, ...matched].map(
    ({ size, into, scale }) => scale * size.left * (into.size.right - size.right),
  );
  const sum = (counts: number[]): number => Math.round(counts.reduce((a, b) => a + b, 0));
  return {
    rules,
    rows: both((side) => {
      const { unmatched, keyless } = tally.sides[side];
      return Math.min(unmatched - keyless, sum(helped[side].map(({ size, scale }) => scale * size[side])));
    }),
    pairs: [...new Map(pairs.map((pair) => [`${pair.left} ${pair.right}`, pair])).values()].slice(
      0,
      EXAMPLES_PER_FINDING,
    ),
    rowsAfter: tally.rows.inner + sum(newPairs),
    becomesManyToMany:
      tally.manyToMany.count === 0 && [...merged.values()].some(({ size }) => size.left > 1 && size.right > 1),
    estimated: {
      rows: SIDES.some((side) => samples[side].scale > 1),
      rowsAfter: samples.left.scale > 1 || samples.both.scale > 1,
    },
  };
}

/** A stated order of day and month outlasts a change between matching by time and by day. */
function looserMatch(match: MatchRule[], rules: MatchRule[]): MatchRule[] {
  const isToDays = rules.includes('date') && statedDayOrders(match).length > 0;
  if (!isToDays) return rules.reduce(withRule, match);
  return rules
    .filter((rule) => rule !== 'date')
    .reduce(
      withRule,
      match.filter((rule) => rule !== 'time'),
    );
}

function findingOf(run: Counted, { match = [] }: Matching, best: Outcome, other?: Outcome): Finding {
  const { pairs, ...effect } = best;
  const remedyOf = ({ rules }: Outcome) => ({ option: 'match', value: looserMatch(match, rules) }) as const;
  return {
    kind: 'near-miss',
    severity: 'warning',
    message: message('nearMiss', {
      ...effect,
      files: fileNames(run.tables),
      keys: both((side) => labelOf(run, pairs[0]![side])),
    }),
    count: total(best),
    estimated: effect.estimated.rows,
    examples: pairs.map(({ left, right }) => ({ ...exampleOf(run, left, 'left'), partner: run.groups.key(right) })),
    remedy: remedyOf(best),
    alternative: other && total(other) > 0 ? remedyOf(other) : undefined,
  };
}
