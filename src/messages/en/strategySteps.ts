/** The sentences and the pictures' words of map-side, Bloom and salted joins, in that order. */
export const strategySteps = {
  stepSplitsOne:
    'In a map-side join, only {file} is cut into splits. It gets {mappers, plural, one {# mapper} other {# mappers}}.',
  stepCopy:
    'The distributed cache copies all of {file} to every mapper: {records, number} × {mappers, number} = {copies, plural, one {# record} other {# records}}.',
  stepHold: 'Before it reads its split, each mapper loads its copy into a hash table in memory, by key.',
  'stepProbe.found':
    'Mapper {mapper, plain} reads {record, excerpt} and looks up {key, excerpt} in its table. It finds {found, plural, one {# record} other {# records}}.',
  'stepProbe.none':
    'Mapper {mapper, plain} reads {record, excerpt} and looks up {key, excerpt} in its table. It is not there.',
  'stepProbe.keyless': 'Mapper {mapper, plain} reads {record, excerpt}, which has no key to look up.',
  'stepMapperWrites.pair': '{left, excerpt} pairs with {right, excerpt}, and the mapper writes the row to {part}.',
  'stepMapperWrites.once': '{record, excerpt} has a partner, so {type, aJoin} writes it to {part}, once.',
  'stepMapperWrites.padded':
    '{record, excerpt} has no partner, so {type, aJoin} pairs it with NULL. The mapper writes that to {part} at once.',
  'stepMapperWrites.bare':
    '{record, excerpt} has no partner, so {type, aJoin} keeps it. The mapper writes it to {part} at once.',
  'stepMapperDrops.alone': '{record, excerpt} has no partner, so in {type, aJoin} the mapper drops it.',
  'stepMapperDrops.matched': '{record, excerpt} has a partner, so in {type, aJoin} the mapper drops it.',
  stepEndMapSide:
    'Done, with no shuffle and no reducer. The {type, joinType} join made {rows, plural, one {# row} other {# rows}} in {parts, plural, one {# file} other {# files}}, in the order of {file}.',
  stepKeyInMappers:
    'no reducer collects these. Those of {heldFile} ({held, number}) are held by every mapper, and those of {streamedFile} ({streamed, number}) stay where they are read.',
  mapSideWork: 'hold, look up, write: no shuffle, and no reducers',
  aCopy: 'a copy',
  showcaseKeysNote:
    'Showing records of {count, number} of {of, plural, one {# key} other {# keys}}, chosen to show each kind. Pick any other key in Groups.',

  stepFilter:
    'A Bloom filter starts as {bits, plural, one {# bit} other {# bits}}, all 0. A first pass hashes each key of the smaller file, {file}, {hashes, plural, one {once} other {# ways}}.',
  stepSetBits:
    'Key {key, excerpt} hashes to {count, plural, one {bit} other {bits}} {bits}, and sets {count, plural, one {it} other {them}} to 1.',
  stepFilled:
    'With every key of {file} in, {bitsSet, number} of the {bits, number} bits are 1. The filter holds no key, only these bits.',
  stepCopyFilter: 'Every mapper of {file} gets a copy of the filter, and will test each record before it sends it on.',
  'stepTestBits.clear':
    'Key {key, excerpt} would have set bit {clear, plain}, which is 0. So it is certainly not in {file}.',
  'stepTestBits.set':
    'Key {key, excerpt} finds a 1 at {count, plural, one {bit} other {bits}} {bits}. It may be in {file}, so it passes.',
  'stepTestBits.false':
    'Key {key, excerpt} is not in {file}, but other keys have set its {count, plural, one {bit} other {bits}} {bits}. It passes: a false positive.',
  'stepTestBits.keyless': 'A record with no key can have no partner, so it is ruled out without a test.',
  stepSieved:
    '{count, number} of the {of, plural, one {# record} other {# records}} of {file} passed. They go on with all of {other}, as in a reduce-side join.',
  stepFetchFewer:
    'The mappers sort and spill, and the reducers fetch. Of {of, plural, one {# record} other {# records}}, the shuffle moves {count, number}.',
  stepFalsePositive:
    'Key {key, excerpt} finds nothing from {file} here. The false positive crossed the shuffle for nothing, but makes no wrong row.',
  stepEndBloom:
    'Done. The {type, joinType} join made {rows, plural, one {# row} other {# rows}}. The filter kept {ruledOut, plural, one {# record} other {# records}} out of the shuffle, and let {falsePositives, plural, one {# false positive} other {# false positives}} in.',
  stepKeyRuledOut:
    'the filter rules out the {count, plural, one {record} other {# records}} from {file} in the mappers, before the shuffle.',
  firstPass: 'First pass',
  firstPassWork: 'each key sets its bits',
  testWork: 'each record tests its key’s bits',
  bitCount: '{count, plural, one {# bit} other {# bits}}',
  bitsAreSet: '{count, number} set to 1',
  nthBit: 'bit {bit, plain}',
  passesFilter: 'passes',
  falsePositive: 'false positive',
  ruledOut: 'ruled out',

  stepNoneHot: 'A first pass counts the keys. None is shared out here, so the join goes on as a reduce-side one.',
  'stepNoneHot.oneReducer':
    'Salt spreads a key over several reducers. With only one, nothing is salted, and the join goes on as a reduce-side one.',
  'stepNoneHot.onStage':
    'A first pass counts the keys, and finds {keys, number} hot. The keys shown here are not, and travel as in a reduce-side join.',
  'stepCount.keyed':
    'A first pass counts the keys. {key, excerpt} is hot: one reducer would get its {count, number} of the {of, number} records.',
  'stepCount.keyless':
    'A first pass counts the keys. {count, number} of the {of, number} records have none, and one reducer would get them all.',
  'stepCount.andOthers': '{text} {others, plural, one {# other key is} other {# other keys are}} salted too.',
  stepDeal:
    'the {count, plural, one {# record} other {# records}} from {file} are dealt like cards. Each gets the next salt, from 0 to {last, plain}.',
  stepReplicate:
    'Every salt needs the partners, so the {count, plural, one {record} other {# records}} of {key, excerpt} in {file} {count, plural, one {is} other {are}} copied to all {salts, number}.',
  stepPartitionSalted:
    'the salt is added to the usual reducer, {usual, plain}, so this one goes to ({usual, plain} + {salt, plain}) mod {reducers, plain} = {reducer, plain}.',
  stepKeylessDealt:
    'Records with no key match nothing, so any reducer will do. They are dealt too, and nothing is copied for them.',
  stepFetchEvenly:
    'The mappers sort and spill, and the reducers fetch. The busiest gets {most, plural, one {# record} other {# records}}. Without salt, it would be {unsalted, number}.',
  stepGroupSalted:
    'Each salt of a hot key forms a group of its own. That makes {groups, number} groups, and one call of reduce for each.',
  stepOnlySaltZero:
    'Every salt has a copy of these records from {file}. Only salt 0 writes them, or a semi join would repeat them.',
  stepOnce:
    'No row is made twice: each record from {file} went to only one reducer, so each pair met once. {left, number} × {right, number} = {rows, plural, one {# row} other {# rows}}.',
  stepKeySalted: 'these records are dealt over {salts, number} reducers. Here they are shown together.',
  'stepKeySalted.copied':
    'this hot key is dealt over {salts, number} reducers, each with a copy of its records from {copied}. Here the shares are shown together.',

  keyPlace: 'Key {n, number} of {of, number}',
  strategyIs: 'Strategy: {name}',
  predictIntroAnywhere: 'Before records become rows, you will be asked how many they make.',
} as const;
