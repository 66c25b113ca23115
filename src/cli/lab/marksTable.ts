import { errorOf, type Attempt } from '../../lab/attempt';
import type { Exercise } from '../../lab/exercise';
import { t } from '../../messages';
import { inert } from '../../messages/format';
import { firstWrong, labelOf, remarkText } from './reportAttempt';

export const MARKS_HEADER = [
  'answer',
  'result',
  'groups_correct',
  'groups',
  'rows_missing',
  'rows_extra',
  'first_wrong_key',
  'mistakes',
  'comment',
];

/** A spreadsheet would take a cell that starts so for a formula, and may also start a cell at a semicolon. */
const FORMULA = /(^|;)(?=[\s"]*[-=+@＝＋－＠])/g;

const asText = (text: string): string => inert(text).replace(FORMULA, "$1'");

export function marksRow(exercise: Exercise, file: string, attempt: Attempt): string[] {
  const { counts, mistakes = [], isRight } = attempt.marks ?? {};
  const error = errorOf(attempt);
  const group = firstWrong(attempt);
  return [
    file,
    error ? 'error' : isRight ? 'correct' : 'wrong',
    counts?.rightGroups ?? 0,
    exercise.groups.length,
    counts?.missing,
    counts?.extra,
    group && labelOf(exercise, group),
    [...new Set(mistakes.map(({ kind }) => kind))].join(' '),
    [...(error ? [remarkText(error)] : []), ...mistakes.map((mistake) => t('mistake', mistake))].join(' '),
  ].map((cell) => asText(String(cell ?? '')));
}
