import type { Font, Measure } from '../timeline/scene';

const LONGEST = 300;
const graphemes = new Intl.Segmenter();

/** The text on one line, cut with an ellipsis to fit a width. */
export function fitText(text: string, font: Font, width: number, measure: Measure): string {
  const line = text
    .slice(0, LONGEST)
    .replace(/\r\n?|\n/g, '↵')
    .replace(/\p{Cc}/gu, ' ');
  if (text.length <= LONGEST && measure(line, font) <= width) return line;
  let room = width - measure('…', font);
  if (room < 0) return '';
  let fitted = '';
  for (const { segment } of graphemes.segment(line)) {
    if ((room -= measure(segment, font)) < 0) break;
    fitted += segment;
  }
  return `${fitted.replace(/[ ·]+$/, '')}…`;
}
