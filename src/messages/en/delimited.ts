/** Reading delimited text. */
export const delimited = {
  allLinesSkipped: 'Skipping {count, plural, one {# line} other {# lines}} leaves nothing of {file} to read.',
  'delimiter.spaces': 'run of spaces',
  'remedy.backslash': 'Read backslashes as escapes',
} as const;
