/** Reading and writing JSON and workbooks, and the types of columns. */
export const formats = {
  rejectsAreCsv: 'Rows that are set aside are saved as CSV, and {file} names another format.',
  emptySheetAmong: 'The sheet {sheet, quoted} of {file} is empty. Its sheets are: {sheets, names}.',
  noSheetWithData: 'No visible sheet of {file} has any data. Its sheets are: {sheets, names}.',
  skippedWholeSheet:
    'Skipping {skip, plural, one {# row} other {# rows}} leaves nothing of the sheet {sheet, quoted} of {file}, which ends at row {last, plain}.',
  'remedy.table': 'Choose the table…',
  'remedy.flatten': 'Make columns of nested fields',
  totalsRow: '{file}:{line, plain}: the row {label, quoted} looks like totals. It was kept as a record.',
  unitsRow: '{file}:{line, plain}: this row looks like units ({units, names}). It was kept as a record.',
  missingColumns:
    'The files were lined up by column name, and not all of them have {columns, names}. In the rows of {file}, NULL stands for {lacked, names}.',
  nestedFolder:
    '{file} holds a folder, {part, quoted}. An input folder holds only files, or only partitions such as year=2024. For others, give a glob such as **/*.csv.',
  mixedFolder:
    'The files of {file} are not parts of one table, since they differ in format. To take only some, give a glob such as *.csv.',
  unlikeParts:
    '{file} and {first} are not parts of one table: they have no column name in common, or differ in separator with no header to line them up by.',
  globMatchesNothing: 'No file matches {glob}.',
  severalTables: '{file} holds several tables: {tables, names}.',
  noSuchTable: '{file} has no table {table, quoted}. Its tables are: {tables, names}.',
  holdsOneTable: '{file} is one table, so there is none to choose in it.',
  tablesAreSheets: '{file} is a workbook, so choose a sheet of it and not a table.',
  expandsTooFar:
    '{file} expands past the limit of {times, number} times its size and {mebibytes, number} MiB. If you trust it, unpack it first.',
  zstdWindow:
    '{file} was packed with a window past the limit of {mebibytes, number} MiB. Unpack it first, or pipe it in from zstd -dc.',
  uncalculated:
    '{file} has {count, plural, one {# formula that was} other {# formulas that were}} never calculated, the first in {cell}. Such a cell is NULL. Open the workbook in a spreadsheet and save it.',
  tableToRead: 'Table',
  wholeObject: 'The object as one row',
  flatten: 'Make columns of nested fields, such as user.id',
  globFiles: 'Several files, by a pattern…',
  globPrompt: 'The files to read as one table, from the folder {folder}, such as sales/*.csv or logs/**/*.json',
  globNeedsWildcard: 'Put * where the names differ, as in sales/*.csv.',
  globMatches: '{count, plural, one {# file} other {# files}}: {names, names}',
} as const;
