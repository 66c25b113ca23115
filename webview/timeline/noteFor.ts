import type { Join } from '../../src/join/description';
import { keyFromParts, NO_KEY } from '../../src/join/keys';
import { partReader } from '../../src/join/matching';
import type { Note, Phase } from '../../src/join/notes';
import type { Beat, Step } from './story';

/** The phases that a step lies in, the narrowest first. */
const PHASES_OF: Record<Beat, Phase[]> = {
  start: ['start'],
  splits: ['splits', 'map'],
  read: ['read', 'map'],
  tag: ['tag', 'map'],
  partition: ['partition', 'shuffle'],
  keyless: ['keyless', 'shuffle'],
  sort: ['sort', 'shuffle'],
  spill: ['spill', 'shuffle'],
  fetch: ['fetch', 'shuffle'],
  merge: ['merge', 'shuffle'],
  group: ['group', 'shuffle'],
  receive: ['receive', 'reduce'],
  split: ['split', 'reduce'],
  row: ['emit', 'reduce'],
  rest: ['emit', 'reduce'],
  drop: ['emit', 'reduce'],
  end: ['end'],
};

/** Of the notes that fit a step, the most specific: a key counts most, then a type, then the narrower phase. */
export function noteFor(join: Join, { beat, group }: Step): Note | undefined {
  const phases = PHASES_OF[beat];
  const keyOf = ({ key }: Note) => (key === null ? NO_KEY : key && keyFromParts([key].flat().map(partReader(join))));
  const weight = ({ key, type, phase }: Note): number =>
    (key === undefined ? 0 : 4) + (type ? 2 : 0) - phases.indexOf(phase);
  return join.notes
    ?.filter((note) => phases.includes(note.phase) && [note.type ?? join.type].flat().includes(join.type))
    .filter((note) => note.key === undefined || keyOf(note) === group?.key)
    .sort((a, b) => weight(b) - weight(a))[0];
}
