import type { Variant } from '../en';
import { fill, say, type Values } from '../phrases';

interface Mistake {
  kind: Variant<'mistake'> & Variant<'hint'>;
  file?: string;
}

type Counts = Record<'groups' | 'rightGroups' | 'got' | 'missing' | 'extra', number>;

export const lab = {
  misuse: ({ misuse, given }: { misuse: Variant<'misuse'>; given: string }) => say(`misuse.${misuse}`, { given }),

  mistake: ({ kind, file }: Mistake) => fill(`mistake.${kind}`, { file }),

  hint: ({ kind, file }: Mistake) => fill(`hint.${kind}`, { file }),

  markedGroup: ({ group, isRight }: { group: string; isRight: boolean }) =>
    say(isRight ? 'markedGroup.right' : 'markedGroup.wrong', { group }),

  labStepRow: (step: Values<'labStepRow.wanted'> & { isWrong: boolean }) =>
    say(step.isWrong ? 'labStepRow.extra' : 'labStepRow.wanted', step),

  labStepGroup: (step: Values<'labStepGroup.right'> & { isRight: boolean }) =>
    say(step.isRight ? 'labStepGroup.right' : 'labStepGroup.wrong', step),

  remarkPlace: (at: { key: string } | { record: { cells: (string | null)[] }; file: string }) =>
    'key' in at
      ? say('remarkPlace.key', at)
      : say('remarkPlace.record', { file: at.file, record: at.record.cells.join() }),

  verdict: ({ isRight, counts }: { isRight: boolean; counts: Counts }) =>
    isRight
      ? say('verdict.right', { ...counts, rows: counts.got })
      : say('verdict.wrong', { ...counts, right: counts.rightGroups }),

  /** With no key at all, it stands for the rows of no group. */
  groupName: ({ key }: { key?: string }) =>
    key ? say('groupName.keyed', { key }) : say(key === undefined ? 'groupName.stray' : 'groupName.keyless'),

  answersWrong: (counts: { count: number; of: number }) =>
    counts.of === 1 ? say('answersWrong.one') : say('answersWrong.several', counts),
};
