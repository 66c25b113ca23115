import type { Font, Measure } from '../timeline/scene';

/** No shape is wide enough for more characters than this. */
const LONGEST = 300;
const segmenter = new Intl.Segmenter();

const oneLine = (text: string): string => text.replace(/\r\n?|\n/g, '↵').replace(/\p{Cc}/gu, ' ');

/** Segmenting is slow, and ASCII does not need it. */
const graphemes = (text: string): string[] =>
  /^[ -~]*$/.test(text) ? [...text] : Array.from(segmenter.segment(text), ({ segment }) => segment);

/** The text on one line, cut to fit a width. A key loses its middle, since keys so often differ only at the end. */
export function fitText(text: string, font: Font, width: number, measure: Measure): string {
  const start = oneLine(text.slice(0, LONGEST));
  if (text.length <= LONGEST && measure(start, font) <= width) return start;
  let room = width - measure('…', font);
  if (room < 0) return '';

  const take = (characters: string[], most: number): string[] => {
    const floor = room - most;
    const taken = [];
    for (const character of characters) {
      if (room - measure(character, font) < floor) break;
      room -= measure(character, font);
      taken.push(character);
    }
    return taken;
  };
  const tail = font === 'key' ? take(graphemes(oneLine(text.slice(-LONGEST))).reverse(), 0.6 * room).reverse() : [];
  const head = take(graphemes(start), room);
  return `${head.join('').replace(/[ ,·]+$/, '')}…${tail.join('').replace(/^[ ·]+/, '')}`;
}
