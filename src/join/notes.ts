import type { Language } from '../messages';
import type { JoinType } from './joinTypes';

/** `map`, `shuffle` and `reduce` each span the finer phases that follow them here. */
export const PHASES = [
  'start',
  'map',
  'splits',
  'read',
  'tag',
  'shuffle',
  'partition',
  'keyless',
  'sort',
  'spill',
  'fetch',
  'merge',
  'group',
  'reduce',
  'receive',
  'split',
  'emit',
  'end',
] as const;
export type Phase = (typeof PHASES)[number];

/** One text for every reader, or one for each language. */
export type Prose = string | Partial<Record<Language, string>>;

/** A teacher's note. It names no step number and no line, so it outlasts edits to the data. */
export interface Note {
  phase: Phase;
  /** The key, the parts of a composite one, or null for the records with no key. Left out, any key. */
  key?: string | string[] | null;
  /** Left out, any join type. */
  type?: JoinType | JoinType[];
  text: Prose;
}

/** What makes a saved join a lesson. */
export interface Lesson {
  title?: Prose;
  notes?: Note[];
}

export function inLanguage(prose: Prose, language: Language): string {
  if (typeof prose === 'string') return prose;
  const otherChinese = language === 'en' ? undefined : (prose['zh-CN'] ?? prose['zh-TW']);
  return prose[language] ?? otherChinese ?? prose.en ?? Object.values(prose)[0] ?? '';
}
