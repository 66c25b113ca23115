import type { Language } from '../../messages';
import type { GroupKind, JoinType } from '../joinTypes';
import type { Strategy } from '../strategies/strategies';

/** The steps of the animation that each broad phase spans. `split` is the reducer's buffering by tag. */
export const STEPS_OF = {
  map: ['splits', 'read', 'tag'],
  shuffle: ['partition', 'keyless', 'sort', 'spill', 'fetch', 'merge', 'group'],
  reduce: ['receive', 'split', 'emit'],
} as const;
export type BroadPhase = keyof typeof STEPS_OF;

export const PHASES = [
  'start',
  'map',
  ...STEPS_OF.map,
  'shuffle',
  ...STEPS_OF.shuffle,
  'reduce',
  ...STEPS_OF.reduce,
  'end',
  // Each of these is a step of one strategy or two.
  ...(['copy', 'hold', 'probe'] as const),
  ...(['filter', 'setBits', 'testBits'] as const),
  ...(['count', 'deal', 'replicate', 'once'] as const),
] as const;
export type Phase = (typeof PHASES)[number];

/** One text for every reader, or one for each language. */
export type Prose = string | Partial<Record<Language, string>>;

/** A key, the parts of a composite one, or null for the records with no key. */
export type NoteKey = string | string[] | null;

/** What a note takes to be so of one group. */
export interface Premise {
  /** Left out, the group at hand. */
  key?: NoteKey;
  kind?: Exclude<GroupKind, 'keyless'>;
  left?: number;
  right?: number;
}

/** What is not everywhere: the files and the toolbar, the choice of reducers, and the Compare tab. */
export const NEEDS = ['editor', 'reducers', 'compare'] as const;
export type Need = (typeof NEEDS)[number];

/** A teacher's note. It names no step number and no line, so it outlasts edits to the data. */
export interface Note {
  phase: Phase;
  /** In a chain, the step, counted from 1. Left out, any. */
  step?: number;
  /** Left out, any key. */
  key?: NoteKey;
  /** Left out, any join type. */
  type?: JoinType | JoinType[];
  /** Left out, any strategy. */
  strategy?: Strategy | Strategy[];
  minReducers?: number;
  given?: Premise[];
  text: Prose;
  /** Follows the text, where it can be done. */
  try?: { needs: Need; text: Prose };
}

/** What makes a saved join a lesson. */
export interface Lesson {
  title?: Prose;
  /** What a lab on it asks of the student. */
  task?: Prose;
  notes?: Note[];
  /** The join that the notes describe, once the panel has changed it into another. */
  notesFor?: string;
}

export const notesOfStep = ({ notes }: Lesson, number: number): Note[] | undefined =>
  notes?.filter(({ step = number }) => step === number);

export function inLanguage(prose: Prose, language: Language): string {
  if (typeof prose === 'string') return prose;
  const otherChinese = language === 'en' ? undefined : (prose['zh-CN'] ?? prose['zh-TW']);
  return prose[language] ?? otherChinese ?? prose.en ?? Object.values(prose)[0] ?? '';
}
