/** What did not stop a join, but is worth knowing. */
export const findings = {
  delimiterTie: '{file} was split at each {chosen, delimiter}, but a {rival, delimiter} fits just as well.',
  assumedData: '{file}:{line, plain}: this row was read as data, but it could be a header.',
  assumedHeader: '{file}:{line, plain}: this row was read as the header, but it could be data.',
  titlesSkipped: '{file}: skipped above the header: {titles, allQuoted}.',
  blankRowsSkipped: '{file}: {count, plural, one {# blank row} other {# blank rows}} skipped.',
  headerRepeated:
    '{file}: the header comes again {count, plural, one {# time} other {# times}}{where}, and was joined as data. If this is several files in one, remove those rows, or join a folder of the files.',
  'headerRepeated.where': ', first on line {line, plain}',
  'shortRows.one': '{file}:{line, plain}: this row has fewer than {width, plain} cells. The missing cells are NULL.',
  'shortRows.several':
    '{file}:{line, plain}: this row has fewer than {width, plain} cells, as {more, plural, one {does #} other {do #}} more. The missing cells are NULL.',
  'rowsSetAside.one':
    '{file}:{line, plain}: this row has more than {width, plural, one {# cell} other {# cells}}. It was set aside, not joined.',
  'rowsSetAside.several':
    '{file}:{line, plain}: this row has more than {width, plural, one {# cell} other {# cells}}, as {more, plural, one {does #} other {do #}} more. They were set aside, not joined.',

  datesAgainstOrder:
    '{file}: {date, quoted} in the column {column, quoted} cannot have the {unit} first, yet the column does not clearly have the other order. Correct the date, or state the order for each file.',
  'firstUnit.dmy': 'day',
  'firstUnit.mdy': 'month',

  keysOnOneSide:
    '{file}: {count, number} of {records, plural, one {# row} other {# rows}} {count, plural, one {has} other {have}} a key that the other side lacks, such as {keys, allQuoted}.',
  keylessRows: '{file}: {count, plural, one {# row has} other {# rows have}} no key, and can match nothing.',
  noMatch:
    'No key is in both files. Those of {leftFile} look like {left, quoted}, and those of {rightFile} like {right, quoted}.',
  nearMiss:
    '{rows} would match {rules} ({left, quoted} and {right, quoted}). An inner join would then have {rowsAfter}{caveat}.',
  'nearMiss.counted': '{rows}',
  'nearMiss.estimated': 'An estimated {rows}',
  'nearMiss.manyToMany': ', but beware: it would be many-to-many',
  'underRule.exact': 'exactly',
  'underRule.number': 'as numbers',
  'underRule.case': 'in either letter case',
  'underRule.loose': 'if case, accents, punctuation and spaces were ignored',
  'underRule.nulls': 'if empty keys matched each other',
  'underRule.time': 'as times',
  'underRule.date': 'as dates',
  'underRule.date:dmy': 'as dates with the day first',
  'underRule.date:mdy': 'as dates with the month first',
  'underRule.date:dmy,dmy': 'as dates with the day first on both sides',
  'underRule.date:dmy,mdy': 'as dates with the day first on the left and the month on the right',
  'underRule.date:mdy,dmy': 'as dates with the month first on the left and the day on the right',
  'underRule.date:mdy,mdy': 'as dates with the month first on both sides',
  'betterKey.noMatch': 'No row matches on this key. On {key}, {prospects}.',
  'betterKey.fewMatch':
    'Only {matched, plural, one {# row} other {# rows}} of {file} {matched, plural, one {matches} other {match}} on this key. On {key}, {prospects}.',
  matchedOnNull:
    '{rows} matched on the word {words, eitherQuoted}, which may stand for a missing value. Without those, an inner join would have {rowsAfter, plural, one {# row} other {# rows}}.',
  roundedIds:
    '{file}: {count, plural, one {# row has} other {# rows have}} a key such as {key, quoted}, which looks like a long id whose last digits a spreadsheet has dropped. No rule can bring them back: export the column again, as text.',

  'relationship.oneToOne': '{rows} match on {keys, plural, one {# key} other {# keys}}, one to one (1:1).',
  'relationship.oneToMany':
    '{rows} match on {keys, plural, one {# key} other {# keys}}, which only {file} repeats ({shape}). The largest, {key, quoted}, makes {pairs, plural, one {# pair} other {# pairs}}.',
  'relationship.mixed':
    '{rows} match on {keys, plural, one {# key} other {# keys}}, some repeated in one file (1:m) and some in the other (m:1). The largest, {key, quoted}, makes {pairs, plural, one {# pair} other {# pairs}}.',
  keysOnBothSidesRepeat:
    'This join is many-to-many: {keys, plural, one {# key repeats} other {# keys repeat}} on both sides. {multiplies}.',
  skew: 'Of {reducers, plain} reducers, number {reducer, plain} gets {percent, plain}% of the records. Its largest key, {key, quoted}, has {records, number}, and one key is never shared between reducers.',

  'matchRule.exact': 'Match exactly: spaces and invisible characters count',
  'matchRule.case': 'Ignore letter case',
  'matchRule.loose': 'Ignore case, accents, punctuation and spaces',
  'matchRule.nulls': 'Let empty keys match each other',
  'matchRule.number': 'Compare as numbers, so 007 matches 7',
  'matchRule.time': 'Compare as times, across time zones',
  'matchRule.date': 'Compare as dates, however written',
  'matchRule.date:dmy': 'Dates have the day first',
  'matchRule.date:mdy': 'Dates have the month first',
  'matchRule.date:dmy,dmy': 'Day first in both files, with no exception',
  'matchRule.date:dmy,mdy': 'Day first on the left, month first on the right',
  'matchRule.date:mdy,dmy': 'Month first on the left, day first on the right',
  'matchRule.date:mdy,mdy': 'Month first in both files, with no exception',
  'ruleByType.time': '{column, quoted} is compared as times, because one file stores it as a timestamp.',
  'ruleByType.number': '{column, quoted} is compared as numbers, because both files store it as a number.',
  orderOnly: 'Keys are compared as times, so this only says whether the day or the month comes first.',

  'keyProspects.all':
    '{left}% of {leftFile} and {right}% of {rightFile} match{doubt}; an inner join has {rows, plural, one {# row} other {# rows}}',
  'keyProspects.sample':
    'about {left}% of {leftFile} and {right}% of {rightFile} match{doubt}; an inner join has about {rows, plural, one {# row} other {# rows}}',
  'keyProspects.start':
    'among the first rows, about {left}% of {leftFile} and {right}% of {rightFile} match{doubt}; the rest was not read',
  'doubt.many-to-many': ', many-to-many',
  'doubt.chance': ', perhaps by chance',

  'remedy.nulls': 'Treat {words, allQuoted} as missing',
  'remedy.on': 'Use that key',
  'remedy.setAside': 'Leave such rows out',
  'remedy.expect': 'Join anyway',
  'remedy.header': 'Read it as the header',
  'remedy.noHeader': 'Read it as data',
  'remedy.quote': 'Read quotes as ordinary text',
  'remedy.skip': 'Skip lines…',
  'remedy.skipLines': 'Skip {count, plural, one {# line} other {# lines}}',
  'remedy.delimiter': 'Choose the separator…',
  'remedy.splitAt': 'Split at each {delimiter, delimiter}',
  'remedy.encoding': 'Choose the encoding…',
  'remedy.sheet': 'Choose the sheet…',

  'rows.inFile': '{count, plural, one {# row} other {# rows}} of {file}',
  'rows.counted': '{count, plural, one {# row} other {# rows}}',
  'rows.estimated': 'about {count, plural, one {# row} other {# rows}}',
  'key.multiplies':
    '{key, quoted} alone makes {left, number} × {right, number} = {rows, plural, one {# row} other {# rows}}',
} as const;
