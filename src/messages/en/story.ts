/** The sentence for each step of the animation, and the words in its picture. */
export const story = {
  'step.keyed': 'Key {key, excerpt}: {text}',
  'step.keyless': 'No key: {text}',
  'step.numbered': '{text} Row {n, number} of {of, number}.',

  stepStart:
    '{leftFile} has {left, plural, one {# record} other {# records}} and {rightFile} has {right, number}. Press Play, or step, to watch them join.',
  'stepSplits.several':
    'A file is cut into splits, and each split gets a mapper of its own: {left, number} for {leftFile} and {right, number} for {rightFile}.',
  'stepSplits.whole':
    'A large file is cut into splits, and each split gets a mapper of its own. Here, one split holds a whole file.',
  stepRead: 'Each mapper reads its own split, a record at a time, such as {record, excerpt}.',
  'stepTag.keyed':
    'The mapper pulls out the key, {key, excerpt}, and tags the record {tag}, because its split is part of {file}.',
  'stepTag.keyless': 'The mappers tag each record L or R, for the file it came from, but find no keys.',
  'stepPartition.keyed':
    'The key picks the reducer, so equal keys meet: {key, excerpt} hashes to {hash, plain}, and {hash, plain} mod {reducers, plain} = {reducer, plain}.',
  'stepPartition.keyless': 'Every record is bound for reducer {reducer, plain}.',
  'stepPartition.oneReducer': 'There is only one reducer, so every record is bound for it.',
  'stepKeyless.several':
    'Cogroup chooses to put records with no key last, in reducer {reducer, plain}. Hadoop would hash and sort an empty key like any other.',
  'stepKeyless.oneReducer':
    'Cogroup chooses to put records with no key last. Hadoop would sort an empty key like any other.',
  'stepSort.several': 'Each mapper sorts its own records, by reducer and then by key.',
  'stepSort.oneReducer': 'Each mapper sorts its own records by key.',
  'stepSort.secondary': '{text} With secondary sort, the tag is the last part of the sort key.',
  'stepSpill.several': 'Each mapper spills its records to its own disk, as one sorted run for each reducer.',
  'stepSpill.oneReducer': 'Each mapper spills its records to its own disk, as a sorted run.',
  'stepFetch.several':
    'The shuffle: reducer {reducer, plain}, like every reducer, fetches its own run from each mapper.',
  'stepFetch.oneReducer': 'The shuffle: the reducer fetches the run from each mapper.',
  stepMerge: 'The runs are sorted already, so reducer {reducer, plain} merges them, and equal keys become neighbours.',
  stepGroup:
    'Records with the same key form a group. That makes {groups, plural, one {# group} other {# groups}}, and one call of reduce for each.',
  'stepGroup.secondary':
    'Grouping ignores the tag, so equal keys still form one group. That makes {groups, plural, one {# group} other {# groups}}, and one call of reduce for each.',

  'stepReceive.keyed':
    'Reducer {reducer, plain} receives key {key, excerpt} and an iterator of {count, number} values, in no promised order.',
  'stepReceive.sorted':
    'Reducer {reducer, plain} receives key {key, excerpt} and an iterator of {count, number} values. Secondary sort has put {first} first.',
  'stepReceive.alike':
    'Reducer {reducer, plain} receives key {key, excerpt} and an iterator of {count, plural, one {# value} other {# values}}.',
  'stepReceive.keyless':
    'Last, reducer {reducer, plain} takes the {count, plural, one {record} other {# records}} with no key.',
  stepSplit:
    'the values can be read only once, so they are buffered by tag: {left, number} from {leftFile} and {right, number} from {rightFile}.',
  'stepSplit.secondary':
    'only {rightFile} is buffered, so memory holds {right, plural, one {# record} other {# records}}, not {count, number}. The rest stream past, one at a time.',
  'stepSplit.keyless':
    'A missing key matches nothing, not even another. That is this job’s own rule, as in SQL: to Hadoop, empty keys are equal.',
  stepPair: '{left, excerpt} pairs with {right, excerpt}.',
  stepHasPartner: '{record, excerpt} has a partner, so {type, aJoin} emits it, once.',
  'stepKeptAlone.padded': '{record, excerpt} has no partner, so {type, aJoin} pairs it with NULL.',
  'stepKeptAlone.bare': '{record, excerpt} has no partner, so {type, aJoin} emits it.',
  stepRest: 'the same goes on for {more, plural, one {# more row} other {# more rows}}, {of, number} in all.',
  stepDropAlone: 'with no partner, {type, aJoin} drops {records}.',
  'stepDropAlone.ofFile': 'the {count, plural, one {record} other {# records}} from {file}',
  stepDropWitness:
    '{type, aJoin} writes nothing from {file}. Its {count, plural, one {record shows} other {# records show}} only that there is a match.',
  stepDropMatched: 'both files have this key, so {type, aJoin} drops the whole group.',
  stepEnd:
    'Done. The {type, joinType} join made {rows, plural, one {# row} other {# rows}} from {groups, plural, one {# group} other {# groups}}.',

  compareStart: 'Each line is a row that a join could make. Step to see which join types make it.',
  comparePair: '{pairing, joinTypes} pair {left, excerpt} with {right, excerpt}.',
  'comparePair.orLeftOnce':
    '{pairing, joinTypes} pair {left, excerpt} with {right, excerpt}; {leftOnce, joinTypes} emits {left, excerpt} alone.',
  compareAlone: '{record, excerpt} has no partner. Only {keeping, joinTypes} keep it.',
  compareRest: 'the same goes on for all {left, number} from {leftFile} and {right, number} from {rightFile}.',

  'station.input': 'Input',
  'station.map': 'Map',
  'station.shuffle': 'Shuffle',
  'station.reduce': 'Reduce',
  'station.output': 'Output',
  pipeline: 'Pipeline',
  mapWork: 'tag, sort, spill',
  shuffleWork: 'fetch, merge',
  reduceWork: 'group, buffer, pair',
  onDisk: 'on disk',
  fromMapper: 'from mapper {mapper, plain}',
  moreMappers: '+ {count, plural, one {# more mapper} other {# more mappers}}',
  keylessLast: 'no key: last by Cogroup’s choice',
  valuesInOrder: 'values, as they arrive',
  countInMemory: '{count, number} in memory',
  inMemory: 'in memory',
  streamed: 'streamed',
  emptyCell: '(empty)',
  nthLine: 'line {n, number}',
  nthRecord: 'record {n, number}',
  itemRange: '{first, number}–{last, number} of {of, number}',
  scrollList: 'Scroll {list}',
  rowsOfJoin: 'rows in the whole join',
  rowsOfKey: 'rows for key {key, excerpt}',
  rowsOfKeyless: 'rows with no key',

  secondarySort: 'Secondary sort',
  secondarySortDetail:
    'Sorts by the tag too, so that one file arrives first and only it is buffered. The rows stay the same.',
  shownColumns: 'Choose what records show',
  shownColumnOf: '{file} shows',
  tellingColumn: 'Automatic',
} as const;
