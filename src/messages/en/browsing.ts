/** Searching, sorting and saving what a run holds. */
export const browsing = {
  findKeyOrCell: 'Find a key, or any cell',
  byKey: 'By key: 1, 2, 10',
  searchingCells: 'Searching cells…',
  foundInColumn: 'Found in {file}, column {column, short}',
  findInRows: 'Find in rows',
  siftingRows: 'Looking through the rows…',
  rowsShown: '{count, number} of {of, plural, one {# row} other {# rows}}',
  showAllRows: 'Show all rows',
  noRowFits: 'No row fits the filter.',
  sortByColumn: 'Sort by {column, short}',
  stopSorting: 'Stop sorting',
  sortedUp: 'Sorted by {column, short}, lowest first',
  sortedDown: 'Sorted by {column, short}, highest first',
  cannotSift: 'Too many rows',
  tooManyToSift:
    'Up to {limit, number} rows can be sorted or searched, and there are {rows, number}. Show one kind of row, or one group’s rows, first.',
  saveShownRows: 'Save the {count, plural, one {# row} other {# rows}} shown…',
  saveAllRows: 'Save the whole result, {count, plural, one {# row} other {# rows}}…',
  taskOrder: 'In the order that this strategy writes them',
  renameColumn: 'Name for {column} in the result',
  nameInResult: 'Tick a column to keep it. Type to rename it.',
  keylessSkew:
    'Of {reducers, plain} reducers, number {reducer, plain} gets {percent, plain}% of the records. {records, number} of them have no key, and all such records go to the same reducer.',
  plainRowsPerReducer: 'Rows per reducer, if this were a plain reduce-side join',
  'remedy.strategy': 'Share them out by salting',
} as const;
