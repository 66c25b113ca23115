import { isMatched, RULES } from '../../../src/join/joinTypes';
import type { GroupDetail } from '../../../src/join/run/run';
import { sideNames } from '../../../src/join/sideNames';
import { opposite, SIDES, type Side } from '../../../src/join/sides';
import type { HotKey, TaskLoad } from '../../../src/join/strategies/strategyReport';
import { message } from '../../../src/messages';
import { travellersOf } from '../../scenes/flow/splits';
import { labelOf, recordsOf, saltedLabel, wholeOf, type Cast, type StagedGroup } from '../../timeline/cast';
import { endStep, groupCount, groupSteps } from '../../timeline/groupSteps';
import { fileId, lineId, recordId, rowIds } from '../../timeline/ids';
import type { Step, Story } from '../../timeline/story';
import { saltingOf } from '../../timeline/ways';
import { prologue } from '../reduceSide/story';
import { briefShuffle, stepsElsewhere, usualStep } from '../steps';
import { isSalted, isSilent, saltedCast } from './cast';

/** The hot key that the sentences follow. */
interface Example {
  whole: GroupDetail;
  hot: HotKey;
  /** By salt. */
  shares: StagedGroup[];
}

/** A hot key's larger side is dealt over several reducers, and its other side is copied to each. */
export function saltedStory(given: Cast): Story {
  const cast = saltedCast(given);
  const example = exampleIn(cast);
  const [start, ...usual] = prologue(cast);
  const steps = [
    start!,
    counting(cast, example),
    ...(example ? [...salting(cast, example), ...shuffling(cast, example)] : usual),
    ...cast.groups.flatMap((group) => reducing(cast, group)),
    ...(example ? once(cast, example) : []),
    endStep(cast),
  ];
  return { cast, steps };
}

/** The largest on stage, and if possible one with records to copy. */
function exampleIn(cast: Cast): Example | undefined {
  const wholes = cast.groups.filter(isSalted).map(wholeOf);
  const [whole] = wholes.sort(
    (a, b) => Number(isMatched(b)) - Number(isMatched(a)) || b.left + b.right - a.left - a.right,
  );
  if (!whole) return undefined;
  const shares = cast.groups.filter((group) => wholeOf(group) === whole).sort((a, b) => a.share!.n - b.share!.n);
  return { whole, hot: saltingOf(cast, whole)!, shares };
}

const dealtSide = ({ copied, records }: HotKey): Side =>
  copied ? opposite(copied) : records.left > 0 ? 'left' : 'right';

function counting({ summary, report }: Cast, example?: Example): Step {
  const step = { beat: 'count' as const, station: 'input' as const, code: ['count' as const], rowsWritten: 0 };
  const keys = report!.hotKeys?.filter(({ salts }) => salts > 1).length ?? 0;
  if (!example)
    return { ...step, about: SIDES.map(fileId), caption: message('stepNoneHot', { keys, reducers: summary.reducers }) };
  const { whole, hot, shares } = example;
  const of = summary.sides.left.records + summary.sides.right.records;
  return {
    ...step,
    about: travellersOf(shares, dealtSide(hot)).map(({ record }) => lineId(record)),
    caption: message('stepCount', {
      key: labelOf(summary, whole.key),
      count: whole.left + whole.right,
      of,
      others: keys - 1,
    }),
  };
}

function salting(cast: Cast, { whole, hot, shares }: Example): Step[] {
  const { copied, salts } = hot;
  const files = sideNames(cast.summary.tables);
  const key = labelOf(cast.summary, whole.key);
  const side = dealtSide(hot);
  const step = { station: 'map' as const, rowsWritten: 0 };
  const idsOf = (of: Side): string[] => travellersOf(shares, of).map(({ record }) => recordId(record));
  const dealing = message('stepDeal', { key, file: files[side], count: whole[side], salts });
  const steps: Step[] = [
    ...usualStep({ ...cast, groups: cast.groups.map(wholeOf) }, 'tag').map((tag) => ({
      ...tag,
      code: ['read' as const, ...tag.code],
    })),
    { ...step, beat: 'deal', about: idsOf(side), caption: dealing, code: ['deal'] },
  ];
  if (!copied || whole[copied] === 0) return steps;
  const copying = message('stepReplicate', { key: key!, file: files[copied], count: whole[copied], salts });
  return [...steps, { ...step, beat: 'replicate', about: idsOf(copied), caption: copying, code: ['replicate'] }];
}

function shuffling(cast: Cast, { whole, shares }: Example): Step[] {
  const { summary, report } = cast;
  const { sides, reducers } = summary;
  const moved = shares[1] ?? shares[0]!;
  const loadOf = ({ records }: TaskLoad): number => records.left + records.right;
  const unsalted = (reducer: number): number =>
    SIDES.reduce(
      (sum, side) => sum + sides[side].perReducer[reducer]! + (reducer === reducers - 1 ? sides[side].keyless : 0),
      0,
    );
  const partition = message('stepPartitionSalted', {
    key: saltedLabel(summary, moved),
    usual: whole.reducer,
    salt: moved.share!.n,
    reducers,
    reducer: moved.reducer,
  });
  const asDealt = (step: Step): Step =>
    cast.groups.some((group) => group.keyless && isSalted(group))
      ? { ...step, caption: message('stepKeylessDealt'), code: ['deal'] }
      : step;
  return [
    ...usualStep(cast, 'partition').map((step) => ({
      ...step,
      about: [recordId(recordsOf(moved)[0]!)],
      caption: partition,
    })),
    ...(whole.keyless ? [] : usualStep(cast, 'keyless').map(asDealt)),
    ...briefShuffle(
      { ...cast, groups: [moved] },
      {
        fetch: message('stepFetchEvenly', {
          most: Math.max(...report!.reducers.map(loadOf)),
          unsalted: Math.max(...report!.reducers.map((_, reducer) => unsalted(reducer))),
        }),
        group: message('stepGroupSalted', { groups: groupCount(cast) }),
      },
    ),
  ];
}

function reducing(cast: Cast, group: StagedGroup): Step[] {
  const steps = groupSteps(cast, group);
  if (!isSilent(cast, group)) return steps;
  const caption = message('stepOnlySaltZero', { file: sideNames(cast.summary.tables).left });
  const about = recordsOf(group).map(recordId);
  return steps.map((step) => (step.dropped ? { ...step, dropped: [...SIDES], about, caption } : step));
}

/** Why the copies made no row twice. */
function once(cast: Cast, { whole, hot, shares }: Example): Step[] {
  const { summary, options } = cast;
  if (!isMatched(whole) || RULES[options.type].matched !== 'pairs') return [];
  const caption = message('stepOnce', {
    file: sideNames(summary.tables)[dealtSide(hot)],
    left: whole.left,
    right: whole.right,
    rows: whole.rows[options.type],
  });
  const about = shares.flatMap((group) => group.output.flatMap((row) => rowIds(group, row)));
  return [
    { beat: 'once', station: 'output', about, caption, code: ['matched'], rowsWritten: summary.rows[options.type] },
  ];
}

export function saltedKeySteps(cast: Cast, group: GroupDetail): Step[] {
  const hot = saltingOf(cast, group);
  if (!hot) return groupSteps(cast, group);
  const { copied, salts } = hot;
  const files = sideNames(cast.summary.tables);
  const caption = message('stepKeySalted', {
    key: labelOf(cast.summary, group.key),
    salts,
    copied: copied && group[copied] > 0 ? files[copied] : undefined,
  });
  return stepsElsewhere(cast, group, { station: 'reduce', caption, code: ['deal', 'replicate'] });
}
