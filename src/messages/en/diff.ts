export const diff = {
  diffInChain: 'A diff compares two tables, and cannot be part of a chain.',
  diffOnHadoop: 'Hadoop does not run a diff. The bundled engine does, on files of this machine or on database tables.',
  diffInLab: 'A lab is set on a join, not on a diff.',
  diffNeedsShuffle: 'A diff runs reduce-side: it must see every key of both versions, to be sure that none repeats.',
  diffNeedsEqualKey: 'A diff pairs rows whose keys are equal, so its key cannot have a sign such as >=.',
  diffHasNoField:
    'A diff is a reduce-side full join with columns and an order of its own. Take {field, quoted} out of the saved join.',
  diffUnknownColumn: 'Neither version has a column {column, quoted} to ignore. Their columns are: {columns, names}.',
  'diffRepeatedKey.plain': '{file} has the key {key, quoted} {times, number} times',
  'diffRepeatedKey.onLines': '{file} has the key {key, quoted} {times, number} times, first on lines {lines}',
  'diffRepeatedKey.one': '{where}. A diff needs a key that tells every row apart: add a column to it.',
  'diffRepeatedKey.several':
    '{where}, and {others, plural, one {# other key repeats} other {# other keys repeat}}. A diff needs a key that tells every row apart: add a column to it.',
  diffUnshared: 'Only {file} has these columns, so they are neither compared nor written: {columns, names}.',
  'diffKeyless.left':
    '{file} has {count, plural, one {# row} other {# rows}} with no key. Such a row cannot be found again, so it counts as removed.',
  'diffKeyless.right':
    '{file} has {count, plural, one {# row} other {# rows}} with no key. Such a row cannot be traced back, so it counts as added.',
} as const;
