import { keyLabel } from '../../join/keys/keys';
import { errorOf, type Attempt, type GroupMark, type MarkedRow, type Remark } from '../../lab/attempt';
import type { Exercise } from '../../lab/exercise';
import { t, translate } from '../../messages';
import { inert, shorten } from '../../messages/format';

const MOST_REMARKS = 20;

export const firstWrong = ({ marks }: Attempt): GroupMark | undefined => marks?.groups.find(({ isRight }) => !isRight);

export const labelOf = ({ keyColumns }: Exercise, { key }: GroupMark): string | undefined =>
  key && keyLabel(key, keyColumns.left.length);

export function remarkText({ text, line, at }: Remark): string {
  const place = [line && t('answerLine', { line }), at && t('remarkPlace', at)].filter(Boolean).join(', ');
  return `${place && `${place}: `}${translate(text)}`;
}

export function inOneLine(_: Exercise, file: string, attempt: Attempt): string {
  const error = errorOf(attempt);
  const [mistake] = attempt.marks?.mistakes ?? [];
  const outcome = error ? remarkText(error) : t('verdict', attempt.marks!);
  return `${inert(file)}: ${outcome}${mistake ? ` ${t('mistake', mistake)}` : ''}\n`;
}

export function inDetail(exercise: Exercise, file: string, attempt: Attempt): string {
  const { marks, remarks } = attempt;
  const error = errorOf(attempt);
  const others = remarks.filter((remark) => remark !== error);
  const group = firstWrong(attempt);
  const paragraphs = [
    [...others.slice(0, MOST_REMARKS).map(remarkText), ...more(others.length - MOST_REMARKS)],
    [`${inert(file)}: ${error ? remarkText(error) : t('verdict', marks!)}`],
    marks?.mistakes.map((mistake) => t('mistake', mistake)) ?? [],
    group
      ? [
          t('firstDifference', { group: t('groupName', { key: labelOf(exercise, group) }) }),
          ...listed(t('rowsWanted'), group.wanted, group.counts.wanted, t('rowMissing')),
          ...listed(t('rowsGot'), group.got, group.counts.got, t('rowNotWanted')),
        ]
      : [],
  ];
  return `${paragraphs
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}

const more = (count: number): string[] => (count > 0 ? [t('more', { count })] : []);

function listed(heading: string, rows: MarkedRow[], count: number, whenWrong: string): string[] {
  const lines = rows.map(({ cells, isWrong }) => {
    const text = cells.map((cell) => (cell === null ? 'NULL' : cellText(cell))).join(', ');
    return isWrong ? `${text}  <- ${whenWrong}` : text;
  });
  const body = count === 0 ? [t('noRowsHere')] : [...lines, ...more(count - rows.length)];
  return [`  ${heading}:`, ...body.map((line) => `    ${line}`)];
}

/** In quotes where its edges would otherwise be hard to see. */
const cellText = (cell: string): string => (/^$|^\s|\s$|,/.test(cell) ? `"${shorten(cell)}"` : shorten(cell));
