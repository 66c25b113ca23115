/** SQLite, MySQL and PostgreSQL. */
export const databases = {
  'tableFormat.postgres': 'PostgreSQL table',
  'tableFormat.sqlite': 'SQLite table',
  databaseTable: '{product} table…',
  'connectionPrompt.mysql':
    'mysql://user@host:port, with /database if you like. Add ?ssl-mode=required for verified TLS.',
  'connectionPrompt.postgres': 'postgres://user@host:port/database. Add ?sslmode=verify-full for verified TLS.',
  pickTableOf: 'Choose a table of {file}',

  'badAddress.any': 'Write a table as mysql://user@host:port/db/table or postgres://user@host:port/db/table.',
  'badAddress.mysql':
    'Write a table as mysql://user@host:port/db/table. The port is optional, and so are ?ssl-mode=required and ?ssl-ca=FILE.',
  'badAddress.postgres':
    'Write a table as postgres://user@host:port/db/table, or …/db/schema.table. The port is optional, and so are ?sslmode=verify-full and ?sslrootcert=FILE.',
  passwordInAddress:
    'Leave the password out of the address, where others could see it. Cogroup asks for it, or reads {variable}.',
  noPassword: 'No password was given for {account}.',
  mysqlDenied: 'MySQL refused the user name or the password of {account}.',
  postgresDenied: 'PostgreSQL refused the user name or the password of {account}.',
  passwordInClear:
    'The server asks for the password of {account} as plain text. Cogroup sends that only over verified TLS: add ?sslmode=verify-full.',
  serverUnreachable: 'Cannot connect to {product} as {account}: {detail}',
  tlsFailed: 'Cannot make a TLS connection for {account}: {detail}',
  connectionLost: 'The connection of {account} was lost before everything was read: {detail}',
  serverFailed: '{product} answered {account}: {detail}',

  sqliteHasNoTables: '{file} has no tables.',
  sqliteChanged:
    'Another program changed {file} while it was being read. Try again, or join a copy made with sqlite3’s .backup.',
  sqliteUnfinished:
    'A change to {file} is under way, or was cut short. Try again when it is done, or open the file once with sqlite3, which repairs it.',
  sqliteInUtf16: '{file} keeps its text in UTF-16, which Cogroup cannot read. Copy it with sqlite3’s .dump.',
  sqliteBadText: 'In {file}, the column {column, quoted} holds text that is not UTF-8.',
  sqliteFailed: 'SQLite cannot read {file}: {detail}',
  sqliteNotAlone: '{file} is a SQLite database, which is read only as a single file on this machine, not packed.',
} as const;
