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
  oneGroup: 'all',
  signOfPart: 'How part {part, plain} of the key compares',
  'signMeaning.equal': '{left, short} equals {right, short}',
  'signMeaning.>=': '{left, short} is at least {right, short}',
  'signMeaning.>': '{left, short} is more than {right, short}',
  'signMeaning.<=': '{left, short} is at most {right, short}',
  'signMeaning.<': '{left, short} is less than {right, short}',
  closestOnly: 'Closest only',
  closest: 'closest',
  stepTagOneGroup:
    'No columns have to be equal, so the mappers give every record the same key, and tag it L or R for its file.',
  stepPartitionOneGroup: 'All the records have the same key, so they are bound for one reducer.',
  stepSortRising:
    'Each mapper sorts its records by key, and then by the compared value, {left, excerpt} or {right, excerpt}: a secondary sort.',
  stepSortFalling:
    'Each mapper sorts its records by key, and then by {left, excerpt} or {right, excerpt}, the largest first: a secondary sort.',
  stepMergeValues:
    'Merging the sorted runs brings equal keys together, with both files’ records in one order of values.',
  stepGroupValues:
    'Grouping ignores the value, so equal keys still form one group. That makes {groups, plural, one {# group} other {# groups}}, and one call of reduce for each.',
  'sweep.keyed': 'Key {key, excerpt}. {text}',
  sweepReceive: 'Reducer {reducer, plain} receives {count, plural, one {# value} other {# values}}, already in order.',
  'sweepAxis.closest': 'Both files lie on one axis. Each record of {file} looks along it for the nearest of {other}.',
  'sweepAxis.any': 'Both files lie on one axis. Each record of {file} looks along it for all its partners in {other}.',
  'sweepAxis.band':
    'Both files lie on one axis, and each record of {file} covers a range of it. A ring is an end that is left out.',
  sweepReachesBack: '{left, excerpt} reaches back to {right, excerpt}, the closest for which {test}.',
  sweepReachesAhead: '{left, excerpt} reaches ahead to {right, excerpt}, the closest for which {test}.',
  sweepInside: '{left, excerpt} falls inside {right, excerpt}: {test}.',
  sweepPair: '{left, excerpt} pairs with {right, excerpt}: {test}.',
  sweepHasPartner: '{record, excerpt} has a partner, so {type, aJoin} emits it, once.',
  'sweepAlone.padded': '{why}, so {type, aJoin} pairs it with NULL.',
  'sweepAlone.bare': '{why}, so {type, aJoin} emits it.',
  'sweepWhy.nothingThere': '{record, excerpt} finds no record with {condition}',
  'sweepWhy.noBand': '{record, excerpt} falls in no range',
  'sweepWhy.emptyBand': 'Nothing falls inside {record, excerpt}',
  'sweepWhy.unused': '{record, excerpt} is no record’s partner',
  sweepRest: 'The same goes on for {more, plural, one {# more row} other {# more rows}}, {of, number} in all.',
  'sweepDrop.alone': 'The {type, joinType} join drops what has no partner: {records}.',
  'sweepDrop.semi': 'The {type, joinType} join writes only left records that have a partner, and drops {records}.',
  'sweepDrop.anti': 'The {type, joinType} join writes only left records that have no partner, and drops {records}.',
  'sweepDrop.ofFile': '{count, plural, one {# record} other {# records}} from {file}',
  whyCompared:
    'Of {leftCount, number} in {left}, {matched, number} found a partner, in {pairs, plural, one {# pair} other {# pairs}}; {alone, number} in {right} found none. So {type, aJoin} makes {rows, plural, one {# row} other {# rows}}.',
  kindNoPairs: 'no pairs',
  pseudoOneKey: 'key = the same for all',
  pseudoValue: 'value = record[{left}] in L, record[{right}] in R',
  pseudoEmitValue: 'emit((key, value), (tag, record))',
  pseudoSortRising: 'sort by key, then by value; {tag} first in a tie',
  pseudoSortFalling: 'sort by key, then by falling value; {tag} first in a tie',
  pseudoInValueOrder: 'every partner comes before its l',
  pseudoKeepLast: 'if tag == R: seen = [record]',
  pseudoKeepAll: 'if tag == R: seen.add(record)',
  pseudoElseLeft: 'else, with l = record:',
  pseudoAllSeen: 'rights = seen',
  pseudoPassing: 'rights = each r in seen with {tests}',
  pseudoEachUnused: 'for each r that no l took:',
  signsCompare: 'For numbers and dates. A later date is more.',
} as const;
