/** What the command line reports on standard error. */
export const cli = {
  cliWarning: 'warning: {text}',
  cliSeeOption: 'To change that, use {options, either}.',
  cliTableRead: '{name}: {records, plural, one {# record} other {# records}} ({facts})',
  'cliTableRead.inPlace': 'in HDFS',
  'cliTableRead.separator': 'separator {delimiter, delimiter}',
  'cliTableRead.unquoted': 'no quoting',
  'cliTableRead.escaped': 'backslash escapes',
  'cliTableRead.table': 'table {table, quoted}',
  'cliTableRead.header': 'header {names}',
  'cliTableRead.noHeader': 'no header',
  'cliTableRead.sheet': 'sheet {sheet, quoted}',
  'cliTableRead.imported': 'imported',
  'cliTableRead.linesSkipped': '{skip, plural, one {# line} other {# lines}} skipped at the top',
  'cliTableRead.blankRows': '{blankRows, plural, one {# blank row} other {# blank rows}} skipped',
  cliStep: 'Step {step, plain} of {steps, plain}',
  cliJoined: '{type, joinType} join on {key}: {rows, plural, one {# row} other {# rows}}',
  'cliJoined.inFile': '{type, joinType} join on {key}: {rows, plural, one {# row} other {# rows}} in {file}',
  cliDiffed:
    'diff on {key}: {added, number} added, {removed, number} removed, {changed, number} changed, {unchanged, number} unchanged',
  cliDiffedInFile:
    'diff on {key}: {added, number} added, {removed, number} removed, {changed, number} changed, {unchanged, number} unchanged, in {file}',
  cliColumnChanges: '{name, short} {changed, number}',
  cliChangedColumns: 'Changes by column: {counts, all}',
  cliNoDiffKey:
    'No column was found that tells the rows of both versions apart. Name the key with --on, once for each of its columns.',
  cliKeyGuessed: 'The key was guessed. To be sure of it, give {options}.',
  cliGuessMultiplies:
    'The likeliest key, {key}, is many-to-many, so it is not safe to guess: {multiplies}. Name the key with --on.',
  cliKeyIsList: '--on takes one column at a time. For a key of several columns, use {options}.',
  'cliNoClearKey.none': 'No two columns share a name or values. Name the key with --on.',
  'cliNoClearKey.some': 'No key is safe to guess. Name one:',
  cliPartsInKeyOrder: 'Part files are in key order, so --parts cannot be used with left-file order.',
  cliStandardOutput: 'to standard output',
  cliFormatOfFile: '--format is for standard output. A file’s format follows from its name.',
  cliDelimiterOfText: '--output-delimiter is for delimited text, and this result is {format}.',
  cliNeedsStrategy: '{option} works only with --strategy {strategy}.',
  cliOptionIsIdle: '{option} has no effect on {file}, whose format has no use for it.',
  cliFormatNotText: 'A terminal cannot show {format}. Name a file with -o, or pipe the result to a program.',
  cliSameOutputs: 'Each file that is written needs a name of its own.',
  cliNotAFolder: 'Only a result or an imported table can go to hdfs://, and nothing is written to any other address.',

  cliPassword: 'Password for {account}: ',
  'cliPassword.again': 'That was refused. Password for {account}: ',
  cliImported:
    '{table}: {rows, plural, one {# row} other {# rows}} in {file} ({parts, plural, one {# part} other {# parts}})',
  cliLocalHasNoHdfs:
    'The local engine neither reads nor writes HDFS, and has no job to export. Leave out --engine local.',
  cliNotOnHadoop: '{option} works only with the local engine.',
  cliSubmitted: 'Submitted {application}',
  'cliSubmitted.tracked': 'Submitted {application}: {trackingUrl}',
  cliMapAndReduce: 'map {map, plain}%, reduce {reduce, plain}%',
} as const;
