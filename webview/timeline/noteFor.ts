import type { Join } from '../../src/join/description';
import { isOfKind } from '../../src/join/joinTypes';
import { keyFromParts, NO_KEY, type Key } from '../../src/join/keys/keys';
import { partReader } from '../../src/join/keys/matching';
import { STEPS_OF, type Note, type NoteKey, type Phase, type Premise } from '../../src/join/saved/notes';
import { notesAreOutdated } from '../../src/join/saved/notesSubject';
import { SIDES } from '../../src/join/sides';
import { strategyOf } from '../../src/join/strategies/strategies';
import { wholeOf, type Cast } from './cast';
import { EMITTING, type Beat, type Step } from './story';

/** The phases that a step lies in, the narrowest first. */
function phasesOf(beat: Beat): Phase[] {
  const narrow = (EMITTING.some((each) => each === beat) ? 'emit' : beat) as Phase;
  const broad = Object.entries(STEPS_OF).filter(([, steps]) => steps.some((each) => each === narrow));
  return [narrow, ...broad.map(([phase]) => phase as Phase)];
}

/** Of the notes that fit a step, the most specific: a key counts most, then a type, then the narrower phase. */
export function noteFor(join: Join, step: Step, { groups, summary }: Cast): Note | undefined {
  if (notesAreOutdated(join)) return undefined;
  const { beat, station, subject, group = subject } = step;
  // A mapper may write rows too.
  const phases = phasesOf(beat).filter((phase) => phase !== 'reduce' || station === 'reduce');
  const keyOf = (key: NoteKey): Key => (key === null ? NO_KEY : keyFromParts([key].flat().map(partReader(join))));
  const holds = ({ key, kind, ...sizes }: Premise): boolean => {
    const staged = key === undefined ? group : groups.find((each) => each.key === keyOf(key));
    const found = staged && wholeOf(staged);
    if (!found || (kind && !isOfKind(found, kind))) return false;
    return SIDES.every((side) => (sizes[side] ?? found[side]) === found[side]);
  };
  const weight = ({ key, type, phase }: Note): number =>
    (key === undefined ? 0 : 4) + (type ? 2 : 0) - phases.indexOf(phase);
  return join.notes
    ?.filter(({ phase, type = join.type }) => phases.includes(phase) && [type].flat().includes(join.type))
    .filter(({ strategy }) => !strategy || [strategy].flat().includes(strategyOf(join)))
    .filter(({ key }) => key === undefined || (group && keyOf(key) === group.key))
    .filter(({ minReducers = 1, given = [] }) => summary.reducers >= minReducers && given.every(holds))
    .sort((a, b) => weight(b) - weight(a))[0];
}
