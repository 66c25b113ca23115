import type { Side } from '../../src/join/sides';
import type { Pairing } from '../../src/join/joinTypes';
import type { Key } from '../../src/join/keys/keys';
import type { CodeMark } from '../../src/join/code/lines';
import type { GroupDetail, GroupRow } from '../../src/join/run/run';
import { STEPS_OF, type BroadPhase, type Phase } from '../../src/join/saved/notes';
import type { Message } from '../../src/messages';
import { isLarge, type Cast, type StagedGroup } from './cast';

/** What happens before any group is reduced. `keyless` is told only where some records have no key. */
export const PROLOGUE = ['start', ...STEPS_OF.map, ...STEPS_OF.shuffle] as const;

/** The steps that a note calls `emit`. `rest` stands for the rows of a large group that are not on stage. */
export const EMITTING = ['row', 'rest', 'drop'] as const;

export type Beat = Exclude<Phase, BroadPhase | 'emit'> | (typeof EMITTING)[number];

/** A part of the pipeline. */
export type Station = 'input' | 'map' | 'shuffle' | 'reduce' | 'output';

/** One idea and one sentence. A story's time is counted in steps: at time n, step n is at rest. */
export interface Step {
  beat: Beat;
  station: Station;
  /** The ids of the sprites that the sentence speaks of, the chief one first. The stage keeps them in view. */
  about: string[];
  group?: StagedGroup;
  /** The group that it speaks of, in a step that is not yet about that group's rows. */
  subject?: StagedGroup;
  row?: GroupRow;
  dropped?: Side[];
  caption: Message;
  code: CodeMark[];
  /** Rows that the reducers have written when this step is over. */
  rowsWritten: number;
}

export interface Story {
  cast: Cast;
  steps: Step[];
}

/** The group that a step is about. Before the reducers start, that is the first one. */
export function groupInView({ groups }: Cast, step: Step): GroupDetail {
  return step.group ?? (step.beat === 'end' ? groups.at(-1)! : groups[0]!);
}

/** A step, named so that it can be found again after the data or the join type has changed. */
export interface Place {
  beat: Beat;
  key?: Key;
  share?: number;
  pairing?: string;
  /** In a large group of compared records, a row cannot be found from its records, so it goes by its place. */
  row?: number;
}

export const placeOfRow = (group: GroupDetail, { left, right, index }: Omit<GroupRow, 'cells'>): Place => ({
  beat: 'row',
  key: group.key,
  ...(group.partnered && isLarge(group) ? { row: index } : { pairing: `${left}:${right}` }),
});

export function pairingAt({ pairing }: Place): Pairing | undefined {
  const [left, right] = pairing?.split(':').map((n) => (n === 'null' ? null : Number(n))) ?? [];
  return left === undefined || right === undefined ? undefined : { left, right };
}

export function placeOf({ beat, subject, group = subject, row }: Step): Place {
  const place = group && row ? placeOfRow(group, row) : { beat, key: group?.key };
  return group?.share?.n ? { ...place, share: group.share.n } : place;
}

export const isAt = (step: Step, place: Place): boolean => {
  const { beat, key, share, pairing, row } = placeOf(step);
  return (
    beat === place.beat && key === place.key && share === place.share && pairing === place.pairing && row === place.row
  );
};

/** Whether a place with no step of its own leads to its group's first step, or to the last. */
export const isEarly = ({ beat }: Place): boolean =>
  ['receive', 'split', 'probe', 'setBits', 'testBits'].includes(beat);

/** The step at a place or, if there is none now, the nearest in the same group. */
export function locate({ steps }: Story, place: Place): number {
  const exact = steps.findIndex((step) => isAt(step, place));
  if (exact >= 0) return exact;
  if (place.key === undefined) return place.beat === 'end' ? steps.length - 1 : 0;
  const ofKey = steps.filter(({ group }) => group?.key === place.key);
  const ofShare = ofKey.filter((step) => place.share !== undefined && placeOf(step).share === place.share);
  const inGroup = (step: Step): boolean => (ofShare.length > 0 ? ofShare : ofKey).includes(step);
  const nearest = isEarly(place) ? steps.findIndex(inGroup) : steps.findLastIndex(inGroup);
  // A key that was edited away leaves the user where the groups are formed.
  return nearest >= 0
    ? nearest
    : Math.max(
        0,
        steps.findIndex(({ beat }) => beat === 'group'),
      );
}

/** A run of steps that belong together: the map, the shuffle, or one group. */
export interface Chapter {
  first: number;
  length: number;
  subject: 'map' | 'shuffle' | GroupDetail;
}

/** How many rows of a large group have no step now, before and after those that have. */
export function untoldRows({ excerpt, groups, options }: Cast): { before: number; after: number } {
  if (!excerpt) return { before: 0, after: 0 };
  return { before: excerpt.told.start, after: groups[0]!.rows[options.type] - excerpt.told.end };
}

export function chaptersOf({ cast, steps }: Story): Chapter[] {
  const chapters: Chapter[] = [];
  steps.forEach(({ beat, station, group }, index) => {
    if (beat === 'start') return;
    const last = chapters.at(-1);
    const subject = group ?? (station === 'input' || station === 'map' ? 'map' : 'shuffle');
    if (last && (last.subject === subject || beat === 'end' || beat === 'once')) last.length++;
    else chapters.push({ first: index, length: 1, subject });
  });
  const { before, after } = untoldRows(cast);
  if (before + after > 0) chapters.at(-1)!.length += before + after;
  return chapters;
}

/** How long a step moves, and then rests so that its sentence can be read, in milliseconds. */
export function paceOf({ beat, group, row }: Step): { motion: number; rest: number } {
  if (!group) return { motion: beat === 'read' || beat === 'fetch' ? 1800 : 1000, rest: 2200 };
  if (row) return { motion: 1000, rest: row.index < 2 ? 1200 : 400 };
  return { motion: beat === 'receive' ? 350 : 900, rest: 1600 };
}
