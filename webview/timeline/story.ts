import type { Side } from '../../src/join/sides';
import type { Key } from '../../src/join/keys';
import type { CodeMark } from '../../src/join/pseudocode';
import type { GroupDetail, GroupRow } from '../../src/join/run';
import type { Message } from '../../src/messages';
import type { Cast } from './cast';

export const PROLOGUE = ['start', 'read', 'tag', 'partition', 'sort', 'group'] as const;
export type PrologueBeat = (typeof PROLOGUE)[number];

/** `rest` stands for the rows of a large group that are not on stage. */
export type Beat =
  | PrologueBeat
  | 'splits'
  | 'keyless'
  | 'spill'
  | 'fetch'
  | 'merge'
  | 'receive'
  | 'split'
  | 'row'
  | 'rest'
  | 'drop'
  | 'end';

/** One idea and one sentence. A story's time is counted in steps: at time n, step n is at rest. */
export interface Step {
  beat: Beat;
  group?: GroupDetail;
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

/** A step, named so that it can be found again after the data or the join type has changed. */
export interface Place {
  beat: Beat;
  key?: Key;
  pairing?: string;
}

export function placeOf({ beat, group, row }: Step): Place {
  return { beat, key: group?.key, pairing: row && `${row.left}:${row.right}` };
}

/** The step at a place or, if there is none now, the nearest in the same group. */
export function locate({ steps }: Story, place: Place): number {
  const exact = steps
    .map(placeOf)
    .findIndex(({ beat, key, pairing }) => beat === place.beat && key === place.key && pairing === place.pairing);
  if (exact >= 0) return exact;
  if (place.key === undefined) return place.beat === 'end' ? steps.length - 1 : 0;
  const inGroup = (step: Step): boolean => step.group?.key === place.key;
  const nearest =
    place.beat === 'receive' || place.beat === 'split' ? steps.findIndex(inGroup) : steps.findLastIndex(inGroup);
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

export function chaptersOf({ steps }: Story): Chapter[] {
  const chapters: Chapter[] = [];
  steps.forEach(({ beat, group }, index) => {
    if (beat === 'start') return;
    const last = chapters.at(-1);
    const subject = group ?? (beat === 'read' || beat === 'tag' ? 'map' : 'shuffle');
    if (last && (last.subject === subject || beat === 'end')) last.length++;
    else chapters.push({ first: index, length: 1, subject });
  });
  return chapters;
}

/** How long a step moves, and then rests so that its sentence can be read, in milliseconds. */
export function paceOf({ beat, row }: Step): { motion: number; rest: number } {
  if (beat === 'read' || beat === 'partition') return { motion: 1800, rest: 2200 };
  if (beat === 'tag' || beat === 'sort' || beat === 'group') return { motion: 1100, rest: 2200 };
  if (row) return { motion: 1000, rest: row.index < 2 ? 1200 : 400 };
  return { motion: beat === 'receive' ? 350 : 700, rest: 1400 };
}
