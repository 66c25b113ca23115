/** Range joins and as-of joins. */
export const ranges = {
  closestNeedsOne:
    'Keeping only the closest partner takes exactly one part of the key with a sign, such as at>=since. This key has {count, number}.',
  'cannotCompare.line': '{file}, line {line, plain}, column {column, quoted}: {text}',
  'cannotCompare.row': '{file}, row {row, plain}, column {column, quoted}: {text}',
  'cannotCompare.neither': '{value, quoted} is neither a number nor a time, so it cannot be compared by size.',
  'cannotCompare.number': '{value, quoted} is a time, and the values that it is compared with are numbers.',
  'cannotCompare.time': '{value, quoted} is a number, and the values that it is compared with are times.',
  noComparingOnHadoop:
    'Hadoop runs joins on equal keys only. Run a range or as-of join (a key with >, >=, < or <=, or --closest) on the local engine.',
  noComparingInLab: 'A lab needs a join on equal keys. It cannot be a range or as-of join.',
  strategyCannotCompare:
    'The {strategy} strategy finds only equal keys. A range or as-of join needs the sorted groups of reduce-side.',
  partnersNotAsExpected:
    'The join is not {expect}: rows of {file} have several partners in {other}, which makes {extra, plural, one {# row} other {# rows}} too many.',
  noPairPasses: 'No row of {leftFile} has a partner in {rightFile}. Check which way each sign points.',
  onePartnerEach:
    '{count, plural, one {# row} other {# rows}} of {leftFile} found a partner in {rightFile}, and none found more than one.',
  severalPartners:
    '{count, plural, one {# row} other {# rows}} of {leftFile} found {pairs, number} partners in {rightFile}. A row with several is repeated for each.',
  rowsWithNoPartner: '{file}: {count, number} of {records, plural, one {# row} other {# rows}} found no partner.',
  datesInterleave:
    'Only {matched, number} of {records, plural, one {# row} other {# rows}} of {leftFile} match on {column, quoted}, but its dates fall between those of {rightFile}. An as-of join gives each row the latest one on or before its date.',
  'remedy.closest': 'Join each row to the closest only',
  sqlOmitsScale: 'Columns beside <, <=, > or >= are compared as numbers or times, never as text',
  sqlOmitsTies: 'Of equally close partners, only the last in its file is kept',
} as const;
