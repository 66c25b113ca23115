import { batch, computed, type ReadonlySignal } from '@preact/signals';
import { resultColumns } from '../../src/join/columns';
import type { ResultOptions } from '../../src/join/description';
import type { Key } from '../../src/join/keys';
import { RECORDS_PER_SIDE, type Run, type RunSummary } from '../../src/join/run';
import type { Cast } from '../timeline/cast';
import { compareStory } from '../timeline/compareStory';
import { joinStory } from '../timeline/joinStory';
import type { Direction, Reel } from './player';
import { resource, stable } from './resource';
import type { View } from './view';

type Source = Pick<Cast, 'summary' | 'options'>;
type Call = Pick<Cast, 'scope' | 'isComparison' | 'concealsTotal'> & { keys: Key[] };

/** Keeps on stage the groups that the open tab needs, and tells their story. */
export function casting(
  run: Run,
  source: ReadonlySignal<Source | undefined>,
  view: View,
  report: (error: unknown) => void,
): Pick<Reel, 'story' | 'pending' | 'settled' | 'turnTo'> {
  const call = stable(() => source.value && callFor(source.value.summary, view));
  const request = computed(() => source.value && call.value && ([source.value, call.value] as const));
  const { value: cast, pending, settled } = resource(request, (wanted) => loadCast(run, ...wanted), report);

  const story = computed(() => {
    if (!cast.value?.groups.length || !source.value) return undefined;
    return cast.value.isComparison ? compareStory(cast.value) : joinStory(cast.value);
  });
  const turnTo = (key: Key, direction: Direction): Promise<boolean> =>
    turnInList(run, view, key, direction).catch((error: unknown) => {
      report(error);
      return false;
    });
  return { story, pending, settled, turnTo };
}

function callFor(summary: RunSummary, { tab, picked, groupQuery, predict }: View): Call {
  const { kind, search, order } = groupQuery.value;
  const manner = { isComparison: tab.value === 'compare', concealsTotal: predict.value };
  const listIsShowcase = summary.whole && (manner.isComparison || (!kind && !search && order === 'reducer'));
  const extra = picked.value === undefined ? [] : [picked.value];
  if (tab.value !== 'flow' && !listIsShowcase) return { ...manner, scope: 'single', keys: extra };
  return { ...manner, scope: 'showcase', keys: [...new Set([...summary.showcase, ...extra])] };
}

async function loadCast(run: Run, { summary, options: chosen }: Source, { keys, ...manner }: Call): Promise<Cast> {
  const options: ResultOptions = manner.isComparison ? { ...chosen, type: 'full' } : chosen;
  const load = (wanted: Key[]) =>
    run.groupDetails(wanted, options, RECORDS_PER_SIDE[summary.whole ? 'whole' : manner.scope]);
  const found = await load(keys);
  // No group has been picked yet, or the one that was has gone.
  const groups = found.length > 0 ? found : await load(summary.showcase.slice(0, 1));
  return { ...manner, summary, options, columns: resultColumns(summary, options), groups };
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
