/** Labs: a student's own join, and how it is marked. */
export const lab = {
  labNeedsKey: 'A lab needs a join with a key. Choose one, and save the join.',
  labNeedsTwo: 'A lab joins two tables, and this join has more.',
  labTooManyRecords: '{file} has {count, number} records. A lab takes up to {limit, number} from each file.',
  labTooManyRows: 'This join makes {count, number} rows. A lab takes up to {limit, number}.',
  labTooLarge:
    'This join is too large for a lab, which takes up to {limit, number} records from each file and {mebibytes, number} MiB of text.',

  answerSays: '{text}',
  answerTooSlow: 'Out of time: the answer was stopped after {seconds, number} s. Is there a loop that never ends?',
  answerStuck:
    'Out of time: the answer was stopped after {seconds, number} s, inside a built-in such as sort or indexOf.',
  answerTooLarge:
    'Out of memory: the answer was stopped at {mebibytes, number} MiB. Does an array or a string grow without end?',
  answerTooDeep: 'Stack overflow: the recursion went too deep. Does a function call itself without end?',
  answerTooLoud: 'Too much output: the answer was stopped. Is emit or console.log in a loop that never ends?',
  answerTooLong: 'The answer is too large to be marked.',
  answerImports: 'An answer cannot import {name, quoted}, or anything else. It has no files, network or process.',
  answerLacks: 'The answer exports no function {name}. Start it with: export function {name}(…)',
  answerNeverLoads: 'The answer awaits something that never happens.',
  answerCrashed: 'The interpreter stopped: {detail, detail}',
  answerIsJson: 'This is JSON, which cannot be marked. Write the rows as CSV.',
  answerUnreadable: 'This is not delimited text.',
  answerAbsent: 'This folder holds no JavaScript and no result file.',
  'misuse.key': 'In emit(key, value), the key must be a string, not {given, short}.',
  'misuse.value': 'In emit(key, value), the value must be something that JSON can hold, not {given, short}.',
  'misuse.row': 'In reduce, emit takes one array of cells, as in emit([a, b]). It was given {given, short}.',
  'misuse.cell': 'A cell must be a string, a number or null, not {given, short}.',
  'misuse.deferred': '{given, short} must be a plain function, not async and not a generator.',
  'remarkPlace.record': 'map of {record, excerpt} from {file, short}',
  'remarkPlace.key': 'reduce of {key, excerpt}',
  answerLine: 'line {line, plain}',

  'mistake.nothingMapped':
    'map emits nothing. Call emit(key, value) for each record, with the cell to join on as the key.',
  'mistake.wrongKey':
    'Wrong key: records that belong together do not meet, or others meet that should not. Emit the cell to join on, whose place may differ from file to file.',
  'mistake.noTag':
    'The values have no tag, so reduce cannot tell which file each came from. Put the file in the value.',
  'mistake.skipped': 'map skips records of {file, short} that the join needs. Headers are never passed to it.',
  'mistake.iterator':
    'values is not an array, and can be walked only once. Copy what you need into arrays in one for…of loop.',
  'mistake.order':
    'The answer trusts the order of the values, and none is promised. Collect all of them by tag before you emit.',
  'mistake.noRows': 'There are no rows at all. reduce must emit each row of the result.',
  'mistake.noPairs':
    'A key that is in both files makes no row. Each record from one file should pair with each from the other.',
  'mistake.oneRow':
    'One row, or too few, for a repeated key that should make several. Keep a list for each file, and use every record in it.',
  'mistake.notPaired':
    'A record that has a partner comes out with NULL. Pad only when the other file has no record for the key.',
  'mistake.repeated': 'Rows come out more often than they should. Emit after the loop over the values, not inside it.',
  'mistake.unmatchedMissing':
    'Unmatched rows of {file, short} are missing. This join keeps a record of that file even when it has no partner.',
  'mistake.unmatchedKept':
    'Unmatched rows of {file, short} are kept. This join drops a record of that file when it has no partner.',
  'mistake.keptMatched': 'Records that have a partner are kept. An anti join wants only those that have none.',
  'mistake.padding':
    'A row with no partner is filled in wrongly. It needs a NULL for each cell of the missing partner.',
  'mistake.emptyKeys':
    'Empty keys are joined to each other. An empty key matches nothing, not even another: treat each such record as having no partner.',
  'mistake.swapped': 'The sides are swapped: each file is treated as the other should be.',
  'mistake.columns': 'The columns are not those of the result: too many, too few, or in other places.',
  'mistake.header': 'A header is joined as data. Leave out the first line of each file.',
  'mistake.leftover': 'A row holds a cell from another group. Start each call of reduce with empty lists.',

  'verdict.right':
    'Correct: {rows, plural, one {# row} other {# rows}} from {groups, plural, one {# group} other {# groups}}.',
  'verdict.wrong':
    'Wrong: {right, number} of {groups, plural, one {# group} other {# groups}} correct, {missing, plural, one {# row} other {# rows}} missing, {extra, number} extra.',
  'groupName.keyed': 'key {key, quoted}',
  'groupName.keyless': 'the records with an empty key',
  'groupName.stray': 'rows that belong to no group',
  firstDifference: 'The first group that differs: {group}',
  rowsWanted: 'Rows wanted',
  rowsGot: 'Rows got',
  rowMissing: 'missing',
  rowNotWanted: 'extra',
  noRowsHere: 'no rows',
  'answersWrong.one': 'The answer is not correct.',
  'answersWrong.several': '{count, number} of {of, number} answers {count, plural, one {is} other {are}} not correct.',
  filesPassedOver: 'Skipped, since they are neither JavaScript nor result files: {files, names}',
  marksAreText: 'The marks are written as .csv or .tsv, which {file} is not.',

  labGoal: 'Write {type, aJoin} of {left, short} and {right, short}.',
  starterKey: 'The key is {cells, all}.',
  starterRules: 'Keys are compared under these rules: {rules, all}.',
  starterNulls: 'These mean that there is no key: {texts, allQuoted}.',
  starterRow: 'Each row of the result is [{columns}].',
  starterMap: 'Called once for each record of either file. Headers are not passed.',
  starterValue: 'The value may be anything that JSON can hold.',
  starterReduce: 'Called once for each key that map emitted.',
  starterValues: 'As on Hadoop, they can be walked once, and come in no promised order.',
  starterEmit: 'Call it once for each row. A NULL is null.',

  lab: 'Lab',
  pickLab: 'Choose a join to write',
  labOfLesson: 'On a lesson’s data',
  labOfOwn: 'A saved join of your own…',
  labOfOwnDetail: 'To make one, join any two small files and choose Save join.',
  labPageSaved: 'Saved {file}. It holds all the records of both files, and the result.',
  saveLabPage: 'Export the lab as a web page…',
  openAnswer: 'Open your answer',
  yourAnswer: 'Your answer',
  downloadAnswer: 'Download',
  answerRunning: 'Running…',
  groupsRight: '{rightGroups, number} of {groups, plural, one {# group} other {# groups}} correct',
  allGroupsRight: 'Every group is correct, in each order of the values that was tried.',
  firstWrongGroup: 'First wrong group',
  groupMarks: 'Marks',
  'markedGroup.right': '{group}: correct',
  'markedGroup.wrong': '{group}: wrong',
  strayRows: 'other rows',
  tellMistake: 'Tell me what is wrong',
  answerRemarks: 'Logs and errors',
  nothingEmitted: 'nothing emitted',

  'hint.nothingMapped': 'Start with map. Which cell do the two files share, and what will reduce need to know besides?',
  'hint.wrongKey': 'Look at the coloured keys. Do the records that belong together land in one group?',
  'hint.noTag': 'Look at the values in one group. Could you tell which file each came from?',
  'hint.skipped': 'Follow each line of {file, short}. Does it get past the mapper?',
  'hint.iterator': 'What kind of thing is values, and how often can it be read?',
  'hint.order': 'This group is sometimes correct. Which value arrives first here, and which did you expect?',
  'hint.noRows': 'The values reach reduce, and no row comes out. What should it do with a group?',
  'hint.noPairs': 'Both files have this key. What should its records make together?',
  'hint.oneRow': 'Count this group’s values from each file. How many rows can they make?',
  'hint.notPaired': 'Both files have this key. Where does the NULL come from?',
  'hint.repeated': 'Step through this group. How many times is each row emitted?',
  'hint.unmatchedMissing': 'A record of {file, short} has no partner here. What does this kind of join do with it?',
  'hint.unmatchedKept': 'A record of {file, short} has no partner here. Does this kind of join want it?',
  'hint.keptMatched': 'Both files have this key. Which records does an anti join look for?',
  'hint.padding': 'The row is there. What stands where its partner’s cells would be?',
  'hint.emptyKeys': 'These records share a group. Do they really share a key?',
  'hint.swapped': 'Which file is on the left of this join, and which is on the left in your code?',
  'hint.columns': 'Compare one wanted row with one of yours, cell by cell.',
  'hint.header': 'One of your rows is not made of data. Where do its words come from?',
  'hint.leftover': 'One of these cells was never in this group. Which group had it?',

  labStepStart: 'Step, or press Play, to watch your map and reduce run.',
  labStepMap: 'For {record, excerpt}, your map emits the key {key, excerpt} and the value {value, short}.',
  labStepNoPairs: 'Your map emits nothing, so reduce is never called.',
  labStepReceive:
    'Your reduce is called with the key {key, excerpt} and {count, plural, one {# value} other {# values, in this order}}.',
  'labStepRow.wanted':
    'After {taken, number} of {of, plural, one {# value} other {# values}}, your reduce emits {row, excerpt}.',
  'labStepRow.extra':
    'After {taken, number} of {of, plural, one {# value} other {# values}}, your reduce emits {row, excerpt}, which is not wanted.',
  'labStepGroup.right': 'The key {key, excerpt} made {rows, plural, one {# row} other {# rows}}, which is correct.',
  'labStepGroup.wrong':
    'The key {key, excerpt} made {rows, plural, one {# row} other {# rows}}, and its group is wrong.',
  labStepEnd: 'Done. Your answer made {got, plural, one {# row} other {# rows}}, and the join has {wanted, number}.',
} as const;
