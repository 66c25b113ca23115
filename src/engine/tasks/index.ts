import type { ReadSplits } from '../../tables/split';
import { searchCells, siftRows, sortGroups } from './browse';
import { compare } from './compare';
import { map } from '../map';
import { dealAgain, reduceAndDeal, sortPile } from './deal';
import { locate } from './locate';
import { cutRuns } from '../partition';
import { mergeAhead } from './mergeAhead';
import { buildFilter, mapFiltered } from './filter';
import { joinSplit } from './joinSplit';
import { readHeld } from './readHeld';
import { dealSalts } from './salt';
import { countPartners } from './sweep/countPartners';
import { lineUp } from './sweep/lineUp';
import { mapSwept } from './sweep/mapSwept';
import { skim, survey } from './surveys';
import type { Budget } from '../runtime/budget';
import { reduce } from '../reduce';
import { Workspace } from '../runtime/workspace';
import { shuffle } from '../shuffle';

/** All that a thread can be asked to do. */
export const TASKS = {
  skim,
  survey,
  map,
  cutRuns,
  shuffle,
  mergeAhead,
  compare,
  reduce,
  reduceAndDeal,
  dealAgain,
  sortPile,
  locate,
  readHeld,
  joinSplit,
  buildFilter,
  mapFiltered,
  dealSalts,
  mapSwept,
  lineUp,
  countPartners,
  searchCells,
  siftRows,
  sortGroups,
};

export type Engine = Workspace<typeof TASKS>;

export const readSplitsOn = (engine: Engine): ReadSplits =>
  async function* (splits) {
    for await (const [{ notes }] of engine.inOrder(splits, (split) => engine.perform('skim', split))) yield notes;
  };

/** The caller closes it. */
export const openEngine = (budget: Budget): Promise<Engine> => Workspace.open(TASKS, budget);
