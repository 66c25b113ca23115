/** Reading delimited text. */
export const delimited = {
  allLinesSkipped: 'Skipping {count, plural, one {# line} other {# lines}} leaves nothing of {file} to read.',
  'delimiter.spaces': 'run of spaces',
  'remedy.backslash': 'Read backslashes as escapes',
  maySplit: '{file} was read as one column, but every line also splits evenly at each {delimiter, delimiter}.',
  rowNames:
    'The header of {file} is one cell short of every row, as R writes it, so its first column was named {column, quoted}.',
  lateEscapes:
    '{file} can be read in two ways: its first rows take backslashes as text, and a later row takes them as escapes.',
  otherSeparator: 'Other…',
  typeSeparator: 'Type the separator',
  quoting: 'Quotes',
  doubleQuoting: 'Enclose cells',
  backslashQuoting: 'Escaped with \\ (MySQL)',
  noQuoting: 'Are ordinary text',
} as const;
