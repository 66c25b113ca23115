import { batch, computed, type ReadonlySignal } from '@preact/signals';
import { resultColumns } from '../../src/join/columns/columns';
import type { PictureOptions, ResultOptions } from '../../src/join/description';
import { isMatched } from '../../src/join/joinTypes';
import type { Key } from '../../src/join/keys/keys';
import type { Problem } from '../../src/join/problem';
import { RECORDS_PER_SIDE, type GroupDetail, type Run } from '../../src/join/run/run';
import { both, type Side } from '../../src/join/sides';
import { strategyOf } from '../../src/join/strategies/strategies';
import { isRefusal } from '../../src/join/strategies/strategyReport';
import { storyOf } from '../strategies';
import { isLarge, type Cast, type Excerpt } from '../timeline/cast';
import { asJoin } from '../timeline/asJoin';
import { compareStory } from '../timeline/compareStory';
import type { Scrolled } from '../timeline/scene';
import { isAt } from '../timeline/story';
import { tellingColumns } from '../timeline/telling';
import { loadExcerpt, loadOpening, wantedFor } from './excerpts';
import { language } from './language';
import type { Direction, Reel } from './player';
import { resource, stable } from './resource';
import type { Tab, View } from './view';

type Source = Pick<Cast, 'summary' | 'options'> & { join: PictureOptions };
type Call = Pick<Cast, 'scope' | 'isComparison' | 'concealsTotal'> & {
  keys: Key[];
  /** How the join's own strategy is told, if the tab tells it. */
  telling?: 'asRun' | 'byKey';
};
type Loaded = Cast & { refused?: Problem; opening?: Excerpt };

/** Why there is no picture of the join's strategy: it cannot run, or is running still. */
export type Obstacle = Problem | 'running';

interface Paging {
  /** An exported page holds only each group's first records. */
  isPossible: boolean;
  scrolled: ReadonlySignal<Scrolled>;
}

/** Keeps on stage the groups that the open tab needs, and tells their story. */
export function casting(
  run: Run,
  source: ReadonlySignal<Source | undefined>,
  view: View,
  paging: Paging,
  report: (error: unknown) => void,
): Pick<Reel, 'story' | 'pending' | 'settled' | 'turnTo'> & { obstacle: ReadonlySignal<Obstacle | undefined> } {
  const call = stable(() => source.value && callFor(source.value, view));
  const request = computed(() => source.value && call.value && ([source.value, call.value] as const));
  const plain = resource(request, (wanted) => loadCast(run, ...wanted, paging), report);

  const wanted = stable(() => {
    const cast = plain.value.value;
    return cast && isPaged(cast, paging) ? wantedFor(cast, view.place.value, paging.scrolled.value) : undefined;
  });
  let last: { of: Cast; cast: Cast } | undefined;
  const paged = resource(
    // The run may already be another job's, in which the old cast means nothing.
    computed(() => (plain.pending.value ? undefined : wanted.value && ([plain.value.value!, wanted.value] as const))),
    async ([of, pages]) => {
      const excerpt = await loadExcerpt(run, of, pages, last?.of === of ? last.cast.excerpt : of.opening);
      return (last = { of, cast: { ...of, excerpt } });
    },
    report,
  );
  const awaitsFirstPages = computed(() => !!wanted.value && paged.value.value?.of !== plain.value.value);

  let onStage: Loaded | undefined;
  const cast = computed(() => {
    if (!awaitsFirstPages.value) onStage = wanted.value ? paged.value.value!.cast : plain.value.value;
    return onStage;
  });
  const hasSource = computed(() => source.value !== undefined);
  const story = computed(() => {
    // A record with nothing to show is named in words, such as “(empty)”.
    void language.value;
    if (!cast.value?.groups.length || !hasSource.value || cast.value.refused) return undefined;
    return cast.value.isComparison ? compareStory(cast.value) : storyOf(cast.value);
  });
  const obstacle = computed((): Obstacle | undefined => {
    if (!source.value || !call.value?.telling) return undefined;
    const { summary, options } = source.value;
    if (cast.value?.report?.strategy === strategyOf(options)) return undefined;
    // A small join's answer comes too soon for a word about waiting.
    return plain.pending.value && !summary.whole ? 'running' : cast.value?.refused;
  });

  // A step to a row that the story has already need not wait for the rows beyond it.
  const awaitsPlace = (): boolean =>
    !!wanted.value && paged.pending.value && !story.value?.steps.some((step) => isAt(step, view.place.value));
  const pending = computed(() => plain.pending.value || awaitsFirstPages.value || awaitsPlace());
  const settled = (): Promise<void> => plain.settled().then(paged.settled);
  const turnTo = (key: Key, direction: Direction): Promise<boolean> =>
    turnInList(run, view, key, direction).catch((error: unknown) => {
      report(error);
      return false;
    });
  return { story, obstacle, pending, settled, turnTo };
}

/** The other tabs do not make a large join run again. */
const TELLINGS: Partial<Record<Tab, Call['telling']>> = { flow: 'asRun', groups: 'byKey' };

function callFor({ summary, options }: Source, { tab, picked, groupQuery, predict }: View): Call {
  const { kind, search, order } = groupQuery.value;
  const telling = strategyOf(options) === 'reduce-side' ? undefined : TELLINGS[tab.value];
  const manner = { isComparison: tab.value === 'compare', concealsTotal: predict.value, telling };
  const listIsShowcase = summary.whole && (manner.isComparison || (!kind && !search && order === 'reducer'));
  const extra = picked.value === undefined ? [] : [picked.value];
  if (tab.value !== 'flow' && !listIsShowcase) return { ...manner, scope: 'single', keys: extra };
  return { ...manner, scope: 'showcase', keys: [...new Set([...summary.showcase, ...extra])] };
}

/** Compared records are reached by their rows, so there must be some. */
const isPaged = (
  { scope, groups, options }: Pick<Cast, 'scope' | 'groups' | 'options'>,
  { isPossible }: Paging,
): boolean =>
  isPossible &&
  scope === 'single' &&
  groups.some((group) => isLarge(group) && (!group.partnered || group.rows[options.type] > 0));

async function loadCast(
  run: Run,
  { summary, options: chosen, join }: Source,
  { keys, telling, ...manner }: Call,
  paging: Paging,
): Promise<Loaded> {
  const options: ResultOptions = manner.isComparison ? { ...chosen, type: 'full' } : chosen;
  const recordsPerSide = RECORDS_PER_SIDE[summary.whole ? 'whole' : manner.scope];
  const load = (wanted: Key[]) => run.groupDetails(wanted, options, recordsPerSide);
  const found = await load(keys);
  // No group has been picked yet, or the one that was has gone.
  const groups = found.length > 0 ? found : opener(await load(summary.showcase), manner.isComparison);
  const cast = { ...manner, summary, options, groups };

  const opening = isPaged(cast, paging) ? await loadOpening(run, cast) : undefined;
  const sample = (side: Side) =>
    opening ? [[...opening.records[side].values()]] : groups.map(({ records }) => records[side]);
  const { type, strategy, bloomBits, salt } = options;
  const traced = { keys: groups.map(({ key }) => key), recordsPerSide };
  const answer = telling && (await run.strategyReport({ type, strategy, bloomBits, salt, ...traced }));
  return {
    ...cast,
    opening,
    ...(manner.isComparison && summary.changes && asJoin(summary, groups)),
    ...(answer && (isRefusal(answer) ? { refused: answer.refused } : { report: answer, isByKey: telling === 'byKey' })),
    columns: resultColumns(summary, options),
    secondarySort: !!join.secondarySort && strategyOf(options) === 'reduce-side',
    shown: both((side) => tellingColumns(summary, side, sample(side), join.shownColumns?.[side])),
  };
}

/** The types differ most on a group that has pairs. Groups opens on the top of its list. */
function opener(showcase: GroupDetail[], isComparison: boolean): GroupDetail[] {
  const paired = isComparison ? showcase.filter(isMatched) : [];
  return [...paired, ...showcase].slice(0, 1);
}

async function turnInList(run: Run, view: View, key: Key, direction: Direction): Promise<boolean> {
  const query = view.groupQuery.value;
  const position = await run.positionOf(query, key);
  // From a group that is not in the list, either way leads to the list's first.
  const offset = position < 0 ? 0 : position + direction;
  const [next] = offset < 0 ? [] : (await run.groups(query, { offset, limit: 1 })).items;
  if (!next) return false;
  batch(() => {
    view.picked.value = next.key;
    view.place.value = { beat: direction > 0 ? 'receive' : 'end', key: next.key };
  });
  return true;
}
