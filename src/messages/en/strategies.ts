/** The four strategies: what each refuses, and the tab that compares them. */
export const strategies = {
  mapSideCannotBeFull:
    'A map-side join cannot be a full join: no mapper can tell that a held record has no partner in the other mappers’ splits. The reduce-side strategy can do it.',
  heldTooLarge:
    '{file} is too large for a map-side join: each mapper would hold all of it, and only {mebibytes, plain} MiB of the memory are for that. The reduce-side and bloom strategies work at any size.',
  filterTooLarge: 'The Bloom filter does not fit in the memory, which has room for {mostBits, number} bits.',

  strategies: 'Strategies',
  strategy: 'Strategy',
  'strategyName-reduce-side': 'Reduce-side',
  'strategyName-map-side': 'Map-side',
  'strategyName-bloom': 'Bloom filter',
  'strategyName-salted': 'Salted',
  'strategyMeaning-reduce-side': 'Every record goes to its key’s reducer.',
  'strategyMeaning-map-side': 'Every mapper holds one file, and looks the other’s records up in it.',
  'strategyMeaning-bloom': 'Records that cannot match never enter the shuffle.',
  'strategyMeaning-salted': 'A hot key is dealt over several reducers.',
  splitsPerFile: 'Splits per file',
  filterBits: 'Filter bits',
  saltOver: 'Salt over',
  bySize: 'By size',
  allReducers: 'All reducers',
  throughShuffle: 'Records through the shuffle',
  recordsCopied: 'Records copied',
  heldByMapper: 'Memory held by each mapper',
  taskRecords: 'Each task’s records: mappers, then reducers',
  byteCount: '{count, plural, one {# byte} other {# bytes}}',
  falsePositives: '{count, plural, one {# false positive} other {# false positives}}',
  copiesToMappers: '{records, number} × {count, plural, one {# mapper} other {# mappers}}',
  heldRecords: 'A table of {count, plural, one {# record} other {# records}}',
  heldBits: 'A filter of {count, plural, one {# bit} other {# bits}}',
  heldHotKeys: '{count, plural, one {# hot key} other {# hot keys}}',
  mapperCount: '{count, plural, one {# mapper} other {# mappers}}',
  noReducers: 'no reducers',
  reducerLoads: '{count, plural, one {# reducer, with} other {# reducers, the busiest with}} {most, number}',
  timesMean: '({times} × the mean)',
  saltNeedsReducers: 'Salt needs several reducers.',
  notCounted: 'Not counted yet',
  countingCosts: 'These files are large, and comparing the strategies joins them three more times.',
  countStrategies: 'Run and count',
  countingStrategy: 'Running the join: {name}…',
  useStrategy: 'Choose {name}',
  suitsMapSide:
    'Map-side suits this join: {file} has only {count, plural, one {# record} other {# records}}, so every mapper can hold it and nothing crosses the shuffle.',
  suitsBloom:
    'A Bloom filter suits this join: much of {file} has no partner, so only {count, number} of {of, plural, one {# record} other {# records}} cross the shuffle.',
  suitsSalted:
    'Salting suits this join: the busiest reducer, which all the others wait for, gets {to, number} records instead of {from, number}.',
  suitsReduceSide:
    'Reduce-side suits this join: no other strategy that can run it saves enough to pay for its copies or its extra pass.',
  strategyNotInPage: 'This page holds only the strategy that it was saved with.',
} as const;
