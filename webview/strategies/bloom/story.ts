import type { GroupDetail } from '../../../src/join/run/run';
import { sideNames } from '../../../src/join/sideNames';
import { opposite, type Side } from '../../../src/join/sides';
import { message } from '../../../src/messages';
import { travellersOf } from '../../scenes/flow/splits';
import { labelOf, recordsOf, type Cast, type StagedGroup } from '../../timeline/cast';
import { endStep, groupCount, groupSteps } from '../../timeline/groupSteps';
import { recordId } from '../../timeline/ids';
import type { Step, Story } from '../../timeline/story';
import { isReduced, ruledOutSide, traceOf } from '../../timeline/ways';
import { briefShuffle, mapperSteps, stepsElsewhere, usualStep } from '../steps';
import { bitId, bitsOf, bloomCast, FILTER_ID, filterOf } from './cast';

/** So many keys set their bits in a step each. The rest do so together. */
const KEYS_TOLD = 4;

/** One file's keys set bits, the other's records test them, and those that pass are joined reduce-side. */
export function bloomStory(given: Cast): Story {
  const cast = bloomCast(given);
  const { summary, options } = cast;
  const { ruledOut, falsePositives } = filterOf(cast);
  const end = message('stepEndBloom', {
    type: options.type,
    rows: summary.rows[options.type],
    ruledOut,
    falsePositives,
  });
  const steps = [
    ...usualStep(cast, 'start'),
    ...building(cast),
    ...testing(cast),
    ...shuffling(cast),
    ...cast.groups.filter(isReduced).flatMap((group) => reducing(cast, group)),
    { ...endStep(cast), caption: end },
  ];
  return { cast, steps };
}

/** The groups that have records of a side, in the order of its file. */
const asRead = ({ groups }: Cast, side: Side): StagedGroup[] => [
  ...new Set(travellersOf(groups, side).map(({ group }) => group)),
];

const withBits = (cast: Cast, group: StagedGroup, side: Side): string[] => [
  recordId(group.records[side][0]!),
  ...bitsOf(cast, group).map(({ bit }) => bitId(bit)),
];

function building(cast: Cast): Step[] {
  const { side: tested, bits, hashes, bitsSet } = filterOf(cast);
  const side = opposite(tested);
  const files = sideNames(cast.summary.tables);
  const keyed = asRead(cast, side).filter(({ keyless }) => !keyless);
  const step = { station: 'map' as const, about: [FILTER_ID], code: ['setBits' as const], rowsWritten: 0 };
  const setting = keyed.slice(0, KEYS_TOLD).map((subject): Step => {
    const own = bitsOf(cast, subject).map(({ bit }) => bit);
    const caption = message('stepSetBits', { key: labelOf(cast.summary, subject.key)!, bits: own });
    return { ...step, beat: 'setBits', subject, about: withBits(cast, subject, side), caption };
  });
  return [
    { ...step, beat: 'filter', caption: message('stepFilter', { bits, hashes, file: files[side] }) },
    ...setting,
    { ...step, beat: 'setBits', caption: message('stepFilled', { file: files[side], bitsSet, bits }) },
    { ...step, beat: 'copy', caption: message('stepCopyFilter', { file: files[tested] }), code: ['copy', 'splits'] },
  ];
}

function testing(cast: Cast): Step[] {
  const { side } = filterOf(cast);
  const file = sideNames(cast.summary.tables)[opposite(side)];
  let rowsWritten = 0;
  return asRead(cast, side).flatMap((group): Step[] => {
    const bits = bitsOf(cast, group);
    const caption = message('stepTestBits', {
      key: labelOf(cast.summary, group.key),
      file,
      bits: bits.map(({ bit }) => bit),
      clear: bits.find(({ isSet }) => !isSet)?.bit,
      isFalse: group.records[side][0]!.way?.filter === 'false positive',
    });
    const about = withBits(cast, group, side);
    const test: Step = { beat: 'testBits', station: 'map', about, caption, code: ['testBits'], rowsWritten };
    if (isReduced(group)) return [{ ...test, subject: group }];
    rowsWritten += group.rows[cast.options.type];
    return [{ ...test, group }, ...mapperSteps(cast, group, side).map(asRuledOut)];
  });
}

const asRuledOut = (step: Step): Step => ({ ...step, code: ['ruledOut'] });

function shuffling(cast: Cast): Step[] {
  const { summary, report } = cast;
  const crossing = { ...cast, groups: cast.groups.filter(isReduced) };
  const [first] = crossing.groups;
  if (!first) return [];
  const { side, ruledOut } = filterOf(cast);
  const files = sideNames(summary.tables);
  const of = summary.sides[side].records;
  const passed = travellersOf(crossing.groups, side)[0]?.record ?? recordsOf(first)[0]!;
  const sieved = message('stepSieved', { file: files[side], count: of - ruledOut, of, other: files[opposite(side)] });
  return [
    ...usualStep(crossing, 'tag').map((step) => ({ ...step, about: [recordId(passed)], caption: sieved })),
    ...usualStep(crossing, 'partition'),
    ...usualStep(crossing, 'keyless'),
    ...briefShuffle(crossing, {
      fetch: message('stepFetchFewer', {
        count: report!.shuffled.records,
        of: of + summary.sides[opposite(side)].records,
      }),
      group: message('stepGroup', { groups: groupCount(cast), secondarySort: false }),
    }),
  ].map((step) => ({ ...step, rowsWritten: first.rowsBefore }));
}

function reducing(cast: Cast, group: GroupDetail): Step[] {
  const { side } = filterOf(cast);
  const steps = groupSteps(cast, group);
  if (traceOf(cast, group)?.records[side][0]?.filter !== 'false positive') return steps;
  const file = sideNames(cast.summary.tables)[opposite(side)];
  const caption = message('stepFalsePositive', { key: labelOf(cast.summary, group.key)!, file });
  return steps.map((step) => (step.beat === 'split' ? { ...step, caption } : step));
}

export function bloomKeySteps(cast: Cast, group: GroupDetail): Step[] {
  const side = ruledOutSide(cast, group);
  if (!side) return reducing(cast, group);
  const file = sideNames(cast.summary.tables)[side];
  const caption = message('stepKeyRuledOut', { key: labelOf(cast.summary, group.key), file, count: group[side] });
  const [first, ...rest] = stepsElsewhere(cast, group, { station: 'map', caption, code: ['testBits'] });
  // The other file's records with no key do reach a reducer.
  const isReducers = ({ row, dropped }: Step): boolean =>
    row ? row[side] === null : dropped?.includes(side) === false;
  return [first!, ...rest.map((step): Step => (isReducers(step) ? { ...step, station: 'reduce' } : asRuledOut(step)))];
}
