const words = new Intl.Segmenter(undefined, { granularity: 'word' });

/** Breaks text between words. A word that is too long has a line to itself. */
export function wrapText(text: string, fits: (line: string) => boolean): string[] {
  const lines = [''];
  for (const { segment, isWordLike } of words.segment(text.replace(/\p{Cc}/gu, ' '))) {
    if (isWordLike && lines.at(-1) !== '' && !fits(lines.at(-1) + segment)) lines.push(segment);
    else lines[lines.length - 1] += segment;
  }
  return lines.map((line) => line.trimEnd());
}
