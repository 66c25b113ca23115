/** Reading and writing JSON and workbooks, and the types of columns. */
export const formats = {
  rejectsAreCsv: 'Rows that are set aside are saved as CSV, and {file} names another format.',
  emptySheetAmong: 'The sheet {sheet, quoted} of {file} is empty. Its sheets are: {sheets, names}.',
  noSheetWithData: 'No visible sheet of {file} has any data. Its sheets are: {sheets, names}.',
  skippedWholeSheet:
    'Skipping {skip, plural, one {# row} other {# rows}} leaves nothing of the sheet {sheet, quoted} of {file}, which ends at row {last, plain}.',
  'remedy.table': 'Choose the table…',
  'remedy.flatten': 'Make columns of nested fields',
} as const;
