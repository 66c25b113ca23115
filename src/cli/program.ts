import { Command, Option, type OptionValues } from 'commander';
import { version } from '../../package.json';
import { chained, type Addition } from '../join/chain';
import { QUOTINGS, type QuotingName } from '../join/commandLine';
import { OUTPUT_FORMATS } from '../join/formats';
import { EXPECTATIONS, ROW_ORDERS, type DiffOptions, type Input, type Join } from '../join/description';
import { newDiff } from '../join/diff/options';
import { SIDES, type Side } from '../join/sides';
import { JOIN_TYPES } from '../join/joinTypes';
import { LIMITS } from '../join/limits';
import { MATCH_RULES } from '../join/matching';
import { JoinError } from '../join/problem';
import { STRATEGIES, STRATEGY_LIMITS } from '../join/strategies';
import { message } from '../messages';
import { inert } from '../messages/format';
import * as parse from './arguments';
import type { CheckOptions } from './lab/check';
import type { HandOutOptions } from './lab/handOut';
import { ENGINES, type RunOptions } from './options';
import { runJoin, withServers } from './runJoin';
import { optionsByStep } from './stepOptions';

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

type StepOptions = Partial<Addition> & { null?: Addition['nulls']; pair?: Addition['pairs']; closest?: boolean };
type JoinOptions = Omit<Join, Side | keyof Addition | 'select' | 'reducers'> & RunOptions & { select?: string };

function addRunOptions(command: Command): Command {
  return command
    .optionsGroup('Output:')
    .option(
      '-o, --output <file>',
      'write .csv, .tsv, .json, .jsonl, .xlsx, .parquet or an hdfs:// folder (default, or -: CSV on standard output)',
    )
    .addOption(new Option('--parts <dir>', 'write one file for each reducer, as Hadoop does').conflicts('output'))
    .addOption(
      new Option('--format <format>', 'the format of standard output').choices(OUTPUT_FORMATS).conflicts('parts'),
    )
    .option('--output-delimiter <char>', 'a character, or tab', parse.outputDelimiter)
    .option('--infer-types', 'in Parquet and JSON, give columns from delimited text the types that their values show')
    .option('--force', 'replace an existing file, or a folder of part files')
    .option('--max-rows <n>', 'refuse a result with more rows than this', parse.wholeNumber(0))
    .option('--rejects <file>', 'set rows with too many cells aside in this file, and go on')
    .option('--html <file>', 'write the animation as one page that works offline')
    .option('--summary <file>', 'write row counts, counters and findings as JSON')
    .option('-q, --quiet', 'print nothing but warnings and errors')
    .optionsGroup('Hadoop:')
    .addOption(
      new Option('--engine <engine>', 'where the join runs (default: local, unless it names hdfs://)').choices(ENGINES),
    )
    .addOption(
      new Option('--export-job <dir>', 'write the Java job as a Maven project, and run nothing').conflicts([
        'output',
        'parts',
        'summary',
        'maxRows',
      ]),
    )
    .optionsGroup('Resources of the local engine:')
    .option('--threads <n>', 'the most threads that work at once (default: one for each core)', parse.wholeNumber(1))
    .option('--memory <size>', 'the memory to work in, before spilling to disk (default: 512M)', parse.byteCount)
    .option('--temp-dir <dir>', 'where to spill (default: the system’s temporary folder)');
}

function addReadingOptions(command: Command, side: Side): void {
  command
    .optionsGroup(`Reading the ${side} file (detected unless given):`)
    .option(`--${side}-header`, 'it has a header')
    .option(`--no-${side}-header`, 'it has none')
    .option(`--${side}-delimiter <text>`, 'any text, tab, space (for runs of them) or none', parse.inputDelimiter)
    .addOption(new Option(`--${side}-quote <style>`, 'how cells are quoted').choices(Object.keys(QUOTINGS)))
    .option(`--${side}-encoding <name>`, 'such as gbk or windows-1252')
    .option(`--${side}-skip <n>`, 'lines to pass over at the top', parse.wholeNumber(0))
    .option(`--${side}-sheet <name>`, 'a workbook’s sheet, by name or position')
    .option(`--${side}-table <name>`, 'one of several: an array in JSON, or a file in a zip')
    .option(`--${side}-flatten`, 'make a column of every field of JSON’s nested objects');
}

function inputFrom(side: Side, path: string, options: OptionValues): Input {
  const quote = options[`${side}Quote`] as QuotingName | undefined;
  return {
    path,
    header: options[`${side}Header`] as Input['header'],
    delimiter: options[`${side}Delimiter`] as Input['delimiter'],
    quote: quote && QUOTINGS[quote],
    encoding: options[`${side}Encoding`] as Input['encoding'],
    skip: options[`${side}Skip`] as Input['skip'],
    sheet: options[`${side}Sheet`] as Input['sheet'],
    table: options[`${side}Table`] as Input['table'],
    flatten: options[`${side}Flatten`] as Input['flatten'],
  };
}

function additionFrom(path: string, options: OptionValues): Addition {
  const {
    on: parts = [],
    closest,
    type = 'inner',
    match,
    null: nulls,
    pair: pairs,
    expect,
    strategy,
  } = options as StepOptions;
  if (closest && parts.length === 0) throw new JoinError(message('closestNeedsOne', { count: 0 }), { usage: true });
  // Which part has the sign is known only once the inputs are open.
  const on = closest ? parts.map((part) => ({ ...part, closest })) : parts;
  return { right: inputFrom('right', path, options), on, type, match, nulls, pairs, expect, strategy };
}

/** Commander's error quotes what was typed, and may end in a line of its own that suggests another word. */
const inertError = (text: string): string =>
  text
    .split(/\n(?=\(Did you mean [^\n]*\n$|$)/)
    .map(inert)
    .join('\n');

function refuseChain(): never {
  throw new JoinError(message('diffInChain'), { usage: true });
}

export function createProgram(signal: AbortSignal): Command {
  const start = (join: Join, { output, inferTypes = join.inferTypes, ...options }: RunOptions, alsoRead?: string[]) =>
    runJoin({ ...join, inferTypes }, { ...options, output: output === '-' ? undefined : output }, signal, alsoRead);

  const program = new Command('cogroup')
    .description('Join two data files with a real map, shuffle and reduce.')
    .version(version)
    .addHelpText('beforeAll', EXAMPLES)
    .configureOutput({ outputError: (text, write) => write(inertError(text)) })
    .exitOverride();

  const join = program
    .command('join')
    .description(
      'join two or more inputs: files, folders, quoted globs, - for standard input, SQLite files, mysql:// or postgres://user@host:port/db/table, or hdfs://…',
    )
    .argument('<left>')
    .argument('<right>')
    .argument('[more...]', 'more inputs, each joined to the result so far with the same options')
    .option(
      '--on <column>',
      'the key: NAME, POSITION, LEFT=RIGHT, or in quotes LEFT>=RIGHT (also >, <=, <); repeat for more parts',
      parse.keyParts,
    )
    .option('--closest', 'with one part that has a sign, keep only the nearest partner: an as-of join')
    .option('--type <type>', `${JOIN_TYPES.join(', ')} (default: inner)`, parse.joinType)
    .option('--match <rule>', `how keys compare: ${MATCH_RULES.join(', ')}; repeat to combine`, parse.matchRules)
    .option('--null <text>', 'a text that means no key; repeat for more', parse.texts)
    .option(
      '--pair <keys>',
      'two spellings that are one key: LEFT=RIGHT, or 2=LEFT=RIGHT in the key’s second part; repeat for more',
      parse.keyPairs,
    )
    .addOption(new Option('--expect <shape>', 'stop if a key repeats on a side marked 1').choices(EXPECTATIONS))
    .option('--set-aside', 'leave out rows with too many cells, and count them')
    .option(
      '--select <columns>',
      'the result’s columns: left.COL, right.COL, INPUT.COL, INPUT.* or COL as NEW, with commas',
    )
    .option('--indicator', 'add the column _match: both, left only or right only')
    .option('--keep-keys', 'keep each side’s key in its own column')
    .addOption(new Option('--order <order>', 'by key, or as in the left file').choices(ROW_ORDERS).default('key'))
    .option(
      '--reducers <n>',
      'how many reducers share the keys (default: 1; on Hadoop, more for large inputs)',
      parse.wholeNumber(1, LIMITS.reducers),
    )
    .addOption(new Option('--strategy <name>', 'how records travel (default: reduce-side)').choices(STRATEGIES))
    .option('--mappers <n>', 'cut each input into this many splits', parse.wholeNumber(1, STRATEGY_LIMITS.mappers))
    .option(
      '--bloom-bits <n>',
      'the Bloom filter’s size (default: for 1% false positives)',
      parse.wholeNumber(1, STRATEGY_LIMITS.bloomBits),
    )
    .option(
      '--salt <n>',
      'how many reducers a hot key is dealt over (default: all)',
      parse.wholeNumber(1, LIMITS.reducers),
    )
    .option(
      '--then <input>',
      'join the result so far with one more input; --on, --closest, --type, --match, --null, --pair, --expect, --strategy and --right-… after it are that step’s',
    );
  const stepOptions = optionsByStep(join);
  join.action((left: string, right: string, more: string[], options: JoinOptions) => {
    const [first, ...later] = stepOptions();
    const [addition, ...then] = [
      ...[right, ...more].map((input) => additionFrom(input, first!)),
      ...later.map((step) => additionFrom(step.then as string, step)),
    ];
    const { order, reducers = 1, mappers, bloomBits, salt, setAside, indicator, keepKeys, select } = options;
    const whole = { order, reducers, mappers, bloomBits, salt, setAside, indicator, keepKeys };
    const chain = chained({ left: inputFrom('left', left, options), ...addition!, ...whole, then });
    return start(chain, { ...options, typed: { select } });
  });
  addRunOptions(join);
  for (const side of SIDES) addReadingOptions(join, side);

  const diff = program
    .command('diff')
    .description('list the rows that were added, removed or changed between two versions of a table')
    .argument('<old>', 'any input that join takes; the --left-… options are its')
    .argument('<new>', 'likewise, with the --right-… options')
    .option('--on <column>', 'the key: NAME, POSITION or OLD=NEW; repeat for more parts', parse.keyParts)
    .option('--ignore <column>', 'a column that is written but not compared; repeat for more', parse.texts)
    .option('--match <rule>', `how keys and cells compare: ${MATCH_RULES.join(', ')}`, parse.matchRules)
    .option('--null <text>', 'a text that means no key, or an empty cell; repeat for more', parse.texts)
    .option('--pair <keys>', 'two spellings that are one key: OLD=NEW; repeat for more', parse.keyPairs)
    .option('--set-aside', 'leave out rows with too many cells, and count them')
    .option('--reducers <n>', 'how many reducers share the keys (default: 1)', parse.wholeNumber(1, LIMITS.reducers))
    .option('--mappers <n>', 'cut each input into this many splits', parse.wholeNumber(1, STRATEGY_LIMITS.mappers))
    .addOption(new Option('--then <input>').hideHelp().argParser(refuseChain))
    .action((old: string, current: string, options: JoinOptions & StepOptions & DiffOptions) => {
      const { on = [], ignore, match, null: nulls, pair: pairs, setAside, reducers = 1, mappers } = options;
      const versions = newDiff(inputFrom('left', old, options), inputFrom('right', current, options));
      const job = { on, diff: { ignore }, match, nulls, pairs, setAside, reducers, mappers };
      return start({ ...versions, ...job }, { ...options, typed: {} });
    });
  addRunOptions(diff);
  // They are known, so that they are refused with the reason.
  for (const option of diff.options) if (option.helpGroupHeading === 'Hadoop:') option.hideHelp();
  for (const side of SIDES) addReadingOptions(diff, side);

  const run = program
    .command('run')
    .description('run a join saved from the panel')
    .argument('<file.join.json>')
    .action(async (file: string, options: RunOptions) => {
      const { readSavedJoin } = await import('../app/savedJoinFile');
      await start(await readSavedJoin(file), options, [file]);
    });
  addRunOptions(run);

  program
    .command('check')
    .description('mark students’ answers against a saved join; exits 1 unless all are right')
    .argument('<file.join.json>')
    .argument('<answers...>', 'modules with map and reduce, outputs of any program, or folders of either')
    .option('-o, --output <file>', 'write the marks as .csv or .tsv')
    .option('--force', 'replace an existing file')
    .action(async (file: string, answers: string[], options: CheckOptions) => {
      const { check } = await import('./lab/check');
      await check(file, answers, options, signal);
    });

  program
    .command('lab')
    .description('print the file that a student starts from, or write the lab as a page')
    .argument('<file.join.json>')
    .option('--html <file>', 'write one offline page in which an answer is typed and marked')
    .option('--force', 'replace an existing file')
    .action(async (file: string, options: HandOutOptions) => {
      const { handOut } = await import('./lab/handOut');
      await handOut(file, options, signal);
    });

  program
    .command('import')
    .description(
      'copy a MySQL, MariaDB or PostgreSQL table into part files; the password is asked for, or taken from MYSQL_PWD or PGPASSWORD',
    )
    .argument('<table>', 'mysql://user@host:port/db/table or postgres://user@host:port/db/table')
    .requiredOption('--target-dir <dir>', 'a new folder, here or in hdfs://')
    .action(async (table: string, { targetDir }: { targetDir: string }) => {
      const { importTable } = await import('./importTable');
      await withServers(signal, (servers) => importTable(servers, table, targetDir));
    });

  return program;
}
