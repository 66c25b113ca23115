import { Command } from 'commander';
import { version } from '../../../package.json';
import { Servers } from '../../app/servers';
import { inert } from '../../messages/format';
import { ACCESS } from '../access';
import type { RunOptions } from '../options';
import { addDiffCommand } from './diff';
import { addJoinCommand } from './join';
import { addLabCommands } from './lab';
import { addRunOptions, start } from './runOptions';

const EXAMPLES = `Examples:
  cogroup join orders.csv products.csv
  cogroup join users.csv logs.tsv --on id=user --type left -o result.csv
  cogroup join sales.xlsx stores.parquet --on store --match number --expect m:1 -o result.xlsx
  cogroup join lines.csv orders.csv --on order --then customers.csv --on customer=id --type left
  cogroup join trades.csv quotes.csv --on symbol --on "at>=since" --closest
  cogroup join "sales/*.csv" - --on store --format jsonl -q < stores.csv
  cogroup join routes.dat airlines.dat --on 2=1 --reducers 4 --parts out
  cogroup diff march.csv april.xlsx --on id --ignore updated_at
  cogroup join mysql://app@db/shop/orders hdfs:///logs/clicks --on user -o hdfs:///joined
  cogroup join shop.sqlite shop.sqlite --left-table orders --right-table customers
  cogroup import postgres://app@db/shop/orders --target-dir hdfs:///shop/orders
  cogroup run orders.join.json
  cogroup check orders.join.json answers -o marks.csv
`;

/** Commander's error quotes what was typed, and may end in a line of its own that suggests another word. */
const inertError = (text: string): string =>
  text
    .split(/\n(?=\(Did you mean [^\n]*\n$|$)/)
    .map(inert)
    .join('\n');

export function createProgram(signal: AbortSignal): Command {
  const program = new Command('cogroup')
    .description('Join data files with a real map, shuffle and reduce.')
    .version(version)
    .addHelpText('beforeAll', EXAMPLES)
    .configureOutput({ outputError: (text, write) => write(inertError(text)) })
    .exitOverride();

  for (const add of [addJoinCommand, addDiffCommand, addRunCommand, addLabCommands, addImportCommand])
    add(program, signal);
  return program;
}

function addRunCommand(program: Command, signal: AbortSignal): void {
  const run = program
    .command('run')
    .description('run a join saved from the panel')
    .argument('<file.join.json>')
    .action(async (file: string, options: RunOptions) => {
      const { readSavedJoin } = await import('../../app/savedJoinFile');
      await start(await readSavedJoin(file), options, signal, [file]);
    });
  addRunOptions(run);
}

function addImportCommand(program: Command, signal: AbortSignal): void {
  program
    .command('import')
    .description(
      'copy a MySQL, MariaDB or PostgreSQL table into part files; the password is asked for, or taken from MYSQL_PWD or PGPASSWORD',
    )
    .argument('<table>', 'mysql://user@host:port/db/table or postgres://user@host:port/db/table')
    .requiredOption('--target-dir <dir>', 'a new folder, here or in hdfs://')
    .action(async (table: string, { targetDir }: { targetDir: string }) => {
      const { importTable } = await import('../importTable');
      await Servers.use(ACCESS, signal, (servers) => importTable(servers, table, targetDir));
    });
}
