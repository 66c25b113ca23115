/** Errors. */
export const problems = {
  cancelled: 'Cancelled.',
  unexpected: 'Something went wrong: {detail}',
  engineStopped: 'The engine stopped unexpectedly. It may have run out of memory.',
  workerStopped: 'One of the engine’s threads stopped unexpectedly ({detail}).',

  cannotRead: 'Cannot read {file}: {code, systemError}.',
  cannotWrite: 'Cannot write {file}: {code, systemError}.',
  cannotSpill: 'Cannot keep temporary files in {folder}: {code, systemError}.',
  notAFile: '{file} is not a regular file.',
  emptyFile: '{file} is empty.',
  inputChanged: '{file} changed while it was being read.',
  inputTooLarge: '{file} holds more than the limit of {mebibytes, number} MiB for an input, once unpacked.',
  unreadableFormat:
    '{file} is in a format that Cogroup does not read, or has a password. Save it as CSV, JSON, Parquet or xlsx with no password.',
  'unreadableFormat.named':
    '{file} is in a format that Cogroup does not read ({format}), or has a password. Save it as CSV, JSON, Parquet or xlsx with no password.',
  damagedFile: 'Cannot read {file} as {format}. It may be damaged or incomplete ({detail, detail}).',
  unknownSheet: '{file} has no sheet {sheet, quoted}. Its sheets are: {sheets, names}.',
  emptySheet: 'The sheet {sheet, quoted} of {file} is empty.',
  badJson: '{file}:{line, plain}: this is not valid JSON, near {near, quoted}.',
  jsonCutShort: '{file}:{line, plain}: the file ends before what starts here is closed.',
  notJsonRecords:
    '{file}:{line, plain}: this is not an object. A JSON table is an array of objects, or one object on each line.',
  repeatedField: '{file}:{line, plain}: this object has the field {field, quoted} twice.',
  jsonTooDeep: '{file}:{line, plain}: this value is nested deeper than the limit of {limit, plain} levels.',
  tooManyFields: '{file} passes the limit of {limit, number} columns.',
  tooManyRecords: '{file} passes the limit of {limit, number} records.',
  tooManyCells: '{file} passes the limit of {limit, number} cells for Parquet.',
  recordTooLarge: '{place}: a record passes the limit of {mebibytes, plain} MiB.',
  unknownEncoding: '{encoding, quoted} is not a known encoding. Try one such as gbk, big5, shift_jis or windows-1252.',
  badEncoding: '{file}:{line, plain}: these bytes are not {encoding, upperCase} text.',
  unclosedQuote: '{file}:{line, plain}: a quote opens here and never closes.',
  textAfterQuote: '{file}:{line, plain}: the quoted cell that starts here has text after its closing quote.',
  tooManyColumns: '{file}:{line, plain}: this row passes the limit of {limit, number} columns.',
  recordTooLong:
    '{file}:{line, plain}: this record passes the limit of {mebibytes, plain} MiB. Look for a quote that never closes.',
  longRow:
    '{file}:{line, plain}: this row has {count, plural, one {# cell} other {# cells}}, but the table has {width, plural, one {# column} other {# columns}}. A cell with a separator in it needs quotes.',

  unknownColumn: '{file} has no column {column, quoted}. Its columns are: {columns, names}.',
  headerFurtherDown:
    '{file} has no column {column, quoted}. Its columns are: {columns, names}. Line {line, plain} has that name, but the rows above it do not look like titles.',
  ambiguousDates:
    '{file}: day and month cannot be told apart in the column {column, quoted}, so {date, quoted} could be either of two dates.',
  'notAsExpected.oneKey': 'Keys may not repeat in {file} ({expect}), but it has {key, quoted} {times, number} times.',
  'notAsExpected.severalKeys':
    'Keys may not repeat in {file} ({expect}), but it has {key, quoted} {times, number} times, and {others, plural, one {# other key} other {# other keys}} more than once.',
  noColumns: 'None of the chosen columns remains: the {type, joinType} join has only those of the left file.',
  resultTooLarge:
    'The result would have {rows, plural, one {# row} other {# rows}}, past the limit of {limit, number}.',
  'resultTooLarge.blamed':
    'The result would have {rows, plural, one {# row} other {# rows}}, past the limit of {limit, number}. The key {multiplies}.',
  unwritableFormat:
    'Cannot write the format of {file}. Name it .csv, .tsv, .json, .jsonl, .xlsx or .parquet. A text format may have .gz after it.',
  sheetTooLong:
    '{file} would have {rows, number} rows, past Excel’s limit of {limit, number}. Save it as CSV or Parquet.',
  sheetCellTooLong:
    'Cell {cell} of {file} would pass Excel’s limit of {limit, number} characters. Save it as CSV or Parquet.',
  cannotQuote:
    'The cell {text, quoted} holds a line break or the separator, and files separated by \\x01 have no quoting.',
  outputExists: '{file} already exists.',
  outputIsInput: '{file} is an input of this join, so it is never replaced. Choose another name.',
  outputInInput: '{file} would be inside an input folder, and become part of that input. Choose another folder.',
  notAPartsFolder: '{file} exists and is not a folder of only part files, so it is never replaced.',

  savedJoinNotJson: '{file} is not valid JSON: {detail}',
  savedJoinTooNew: '{file} is a version {version, plain} join. Update Cogroup to open it.',
  savedJoinBadField: '{file}: {field, quoted} is missing or has a value that is not allowed.',
  savedJoinUnknownField: '{file}: a join has no field {field, quoted}.',
} as const;
