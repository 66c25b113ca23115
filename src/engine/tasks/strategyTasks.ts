import { buildFilter, mapFiltered } from '../strategies/bloom/tasks';
import { countHeld, nameHeld, readHeld } from '../strategies/mapSide/heldSide';
import { joinSplit } from '../strategies/mapSide/mapper';
import { dealSalts } from '../strategies/salted/tasks';

/** The tasks that only one strategy has. */
export const STRATEGY_TASKS = { readHeld, countHeld, nameHeld, joinSplit, buildFilter, mapFiltered, dealSalts };
