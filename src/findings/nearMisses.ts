import { pause, type Task } from '../engine/task';
import { comparedDay, DayOrderEvidence, type DayOrder } from '../join/dates';
import { both, opposite, SIDES, type Both, type Side } from '../join/description';
import { keyFromParts, keyParts, type Key } from '../join/keys';
import { comparedCase, comparedNumber, isDateRule, withRule, type Matching, type MatchRule } from '../join/matching';
import { EXAMPLES_PER_FINDING, type Finding } from '../join/problem';
import { message } from '../messages';
import { exampleOf, labelOf, type Counted } from './counted';

/** Of each side's keys, and again of its unmatched keys. */
const SAMPLE_KEYS = 10_000;
const GROUPS_PER_PAUSE = 65_536;

interface SampledKey {
  group: number;
  records: number;
  parts: string[];
}

interface Samples {
  all: Both<SampledKey[]>;
  unmatched: Both<SampledKey[]>;
}

/** A rule that is not in force, as it would change one part of one side's keys. */
interface Trial {
  rules: MatchRule[];
  loosen: (text: string, side: Side, part: number) => string;
}

interface Outcome {
  rules: MatchRule[];
  /** The rows that would gain a partner. */
  rows: Both<number>;
  pairs: Both<number>[];
  estimated: boolean;
}

/** Tries each looser rule on the unmatched keys, and reports those that would find them partners. */
export async function nearMisses(run: Counted, { match = [] }: Matching, task: Task): Promise<Finding[]> {
  const { unmatched, matched } = run.tally;
  if (unmatched.left.count + unmatched.right.count === 0) return [];
  const samples = {
    all: both((side) => sampleKeys(run, matched.count + unmatched[side].count, side, Infinity)),
    unmatched: both((side) => sampleKeys(run, unmatched[side].count, side, 0)),
  };
  // Each entry holds one rule's readings. Only dates can have two.
  const untried = [
    match.includes('number') ? [] : [{ rules: ['number'], loosen: comparedNumber } satisfies Trial],
    match.some(isDateRule) ? [] : dateTrials(samples, run.keyColumns.left.length),
    match.includes('case') ? [] : [{ rules: ['case'], loosen: comparedCase } satisfies Trial],
  ].map((trials) => trials.filter((trial) => changesAny(trial, samples)));

  const report = async (trials: Trial[]): Promise<Finding[]> => {
    const outcomes: Outcome[] = [];
    for (const trial of trials) outcomes.push(await attempt(run, samples, trial, task));
    const [best, other] = outcomes.sort((a, b) => total(b) - total(a));
    return best && total(best) > 0 ? [findingOf(run, match, best, other)] : [];
  };
  const findings: Finding[] = [];
  for (const trials of untried) findings.push(...(await report(trials)));
  // The parts of one key may each need another rule.
  const firsts = untried.flatMap((trials) => trials.slice(0, 1));
  const mayNeedSeveral = findings.length === 0 && run.keyColumns.left.length > 1 && firsts.length > 1;
  return mayNeedSeveral ? report([together(firsts)]) : findings;
}

const total = ({ rows }: Outcome): number => rows.left + rows.right;

/**
 * Samples a side's `count` keys that the other side has at most so many of.
 * It takes them at even steps, so that a sorted file's start does not stand for all of it.
 */
function sampleKeys({ groups, keyColumns }: Counted, count: number, side: Side, mostPartners: number): SampledKey[] {
  const own = SIDES.indexOf(side);
  const sample: SampledKey[] = [];
  const picker = new Picker(own, mostPartners, Math.max(1, count / SAMPLE_KEYS));
  for (const [segment, { keyless }] of groups.segments.entries()) {
    if (keyless || picker.seen === count) break;
    const reader = groups.read(segment);
    for (const group of picker.pickFrom(reader.sizes)) {
      const parts = keyParts(reader.key(group), keyColumns.left.length);
      sample.push({ group: groups.firstGroups[segment]! + group, records: reader.sizes[2 * group + own]!, parts });
    }
  }
  return sample;
}

/** The loop over every group stands by itself, since V8 then compiles it soonest. */
class Picker {
  seen = 0;
  private picked = 0;

  constructor(
    private readonly own: number,
    private readonly mostPartners: number,
    private readonly step: number,
  ) {}

  pickFrom(sizes: Uint32Array): number[] {
    const { own, mostPartners, step } = this;
    const groups: number[] = [];
    for (let at = 0; at < sizes.length; at += 2) {
      if (sizes[at + own] === 0 || sizes[at + 1 - own]! > mostPartners || this.seen++ < this.picked * step) continue;
      this.picked++;
      groups.push(at >> 1);
    }
    return groups;
  }
}

function dateTrials({ all }: Samples, partCount: number): Trial[] {
  const evidence = both(() => Array.from({ length: partCount }, () => new DayOrderEvidence()));
  for (const side of SIDES) {
    for (const { parts } of all[side]) parts.forEach((text, part) => evidence[side][part]!.add(text));
  }
  const trial = (rule: MatchRule, stated?: DayOrder): Trial => ({
    rules: [rule],
    loosen: (text, side, part) => comparedDay(text, evidence[side][part]!.order ?? stated),
  });
  const isAmbiguous = [...evidence.left, ...evidence.right].some(({ unreadable }) => unreadable !== undefined);
  return isAmbiguous ? [trial('date:dmy', 'dmy'), trial('date:mdy', 'mdy')] : [trial('date')];
}

function together(trials: Trial[]): Trial {
  return {
    rules: trials.flatMap(({ rules }) => rules),
    loosen: (text, side, part) => trials.reduce((looser, { loosen }) => loosen(looser, side, part), text),
  };
}

/** Most keys are already in the form that a rule would give them, and then it needs no pass over the groups. */
function changesAny({ loosen }: Trial, { all, unmatched }: Samples): boolean {
  for (const side of SIDES) {
    for (const { parts } of unmatched[side].concat(all[side])) {
      for (let part = 0; part < parts.length; part++) if (loosen(parts[part]!, side, part) !== parts[part]) return true;
    }
  }
  return false;
}

async function attempt(
  { groups, keyColumns, tally }: Counted,
  { unmatched }: Samples,
  { rules, loosen }: Trial,
  task: Task,
): Promise<Outcome> {
  const looseKey = (parts: string[], side: Side): Key =>
    keyFromParts(parts.map((text, part) => loosen(text, side, part)));
  const outcome: Outcome = { rules, rows: { left: 0, right: 0 }, pairs: [], estimated: false };

  for (const side of SIDES) {
    const other = opposite(side);
    const wanted = unmatched[side].map(({ group, records, parts }) => ({ group, records, key: looseKey(parts, side) }));
    const partners = new Map<Key, number | undefined>(wanted.map(({ key }) => [key, undefined]));
    for (let group = 0; group < groups.count && wanted.length > 0; group++) {
      if (group % GROUPS_PER_PAUSE === 0) await pause(task);
      const size = groups.size(group);
      if (size.keyless || size[other] === 0) continue;
      const key = looseKey(keyParts(groups.key(group), keyColumns.left.length), other);
      if (partners.has(key)) partners.set(key, group);
    }

    let rows = 0;
    for (const { group, records, key } of wanted) {
      const partner = partners.get(key);
      if (partner === undefined) continue;
      rows += records;
      const pair = both((which) => (which === side ? group : partner));
      const isNew = !outcome.pairs.some(({ left, right }) => left === pair.left && right === pair.right);
      if (isNew && outcome.pairs.length < EXAMPLES_PER_FINDING) outcome.pairs.push(pair);
    }
    const scale = tally.unmatched[side].count / Math.max(1, wanted.length);
    const { unmatched: allRows, keyless } = tally.sides[side];
    outcome.rows[side] = Math.min(allRows - keyless, Math.round(rows * scale));
    outcome.estimated ||= scale > 1;
  }
  return outcome;
}

function findingOf(run: Counted, match: MatchRule[], best: Outcome, other?: Outcome): Finding {
  const { rules, rows, pairs, estimated } = best;
  const remedyOf = (outcome: Outcome) => ({ option: 'match', value: outcome.rules.reduce(withRule, match) }) as const;
  const keys = both((side) => labelOf(run, pairs[0]![side]));
  return {
    kind: 'near-miss',
    severity: 'warning',
    message: message('nearMiss', { rules, rows, keys, estimated }),
    count: total(best),
    estimated,
    examples: pairs.map(({ left, right }) => ({ ...exampleOf(run, left, 'left'), partner: run.groups.key(right) })),
    remedy: remedyOf(best),
    alternative: other && total(other) > 0 ? remedyOf(other) : undefined,
  };
}
