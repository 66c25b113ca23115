import type { Both } from '../../join/description';
import type { JoinType } from '../../join/joinTypes';
import { digits } from '../format';
import { aJoin, counted } from './words';

type Outcome = Both<number> & { type: JoinType; rows: number };

function keptAlone({ left, right }: Both<boolean>): string {
  if (left === right) return left ? 'every record without a partner' : 'no record without a partner';
  return `a record without a partner only if it is a ${left ? 'left' : 'right'} one`;
}

/** Present, Predict first, lessons and exported pages. */
export const teaching = {
  present: 'Present',
  stopPresenting: 'Stop presenting',
  lessonNote: 'Lesson note',
  language: 'Language',
  handoutPartial: ({ count, of }: { count: number; of: number }) =>
    `This page holds ${digits(count)} of ${counted(of, 'record')}.`,

  predict: 'Predict first',
  predictIntro: 'Before each group is reduced, you will be asked how many rows it makes.',
  predictQuestion: ({ type, left, right }: Both<number> & { type: JoinType }) =>
    `${digits(left)} left, ${digits(right)} right. How many rows will the ${type} join emit?`,
  predictCheck: 'Check',
  predictShow: 'Show me',
  predictRight: 'Right.',
  predictWrong: ({ guess }: { guess: number }) => `Not ${digits(guess)}.`,
  predictScore: ({ right, of }: { right: number; of: number }) => `${right} of ${of} right`,
  whyPairs: ({ left, right, rows }: Outcome) =>
    `Every left record pairs with every right one: ${digits(left)} × ${digits(right)} = ${counted(rows, 'row')}.`,
  whyLeftOnce: ({ type, rows }: Outcome) =>
    `However many partners it has, ${aJoin(type)} emits each left record once: ${counted(rows, 'row')}.`,
  whyNothing: ({ type }: Outcome) =>
    `The key is on both sides, and ${aJoin(type)} wants only those that are not: 0 rows.`,
  whyAlone: ({ type, rows, keyless, kept }: Outcome & { keyless: boolean; kept: Both<boolean> }) =>
    `${keyless ? 'A missing key matches nothing' : 'Only one side has this key'}, and ${aJoin(type)} keeps ${keptAlone(kept)}: ${counted(rows, 'row')}.`,
};
