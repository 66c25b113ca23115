import { Option, type Command, type OptionValues } from 'commander';
import { chained, type Addition } from '../../join/chain';
import { EXPECTATIONS, ROW_ORDERS, type Join } from '../../join/description';
import { JOIN_TYPES } from '../../join/joinTypes';
import { LIMITS } from '../../join/limits';
import { MATCH_RULES } from '../../join/keys/matching';
import { JoinError } from '../../join/problem';
import { SIDES, type Side } from '../../join/sides';
import { STRATEGIES, STRATEGY_LIMITS } from '../../join/strategies/strategies';
import { message } from '../../messages';
import { refuseIdleStrategyOptions } from '../idleOptions';
import type { RunOptions } from '../options';
import * as parse from './arguments';
import { addReadingOptions, inputFrom } from './readingOptions';
import { addRunOptions, start } from './runOptions';
import { optionsByStep } from './stepOptions';

export type StepOptions = Partial<Addition> & { null?: Addition['nulls']; pair?: Addition['pairs']; closest?: boolean };
export type JoinOptions = Omit<Join, Side | keyof Addition | 'select' | 'reducers'> & RunOptions & { select?: string };

export function addJoinCommand(program: Command, signal: AbortSignal): void {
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
      parse.commaList,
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
    refuseInputsAfterThen(program.args, more);
    const [first, ...later] = stepOptions();
    const [addition, ...then] = [
      ...[right, ...more].map((input) => additionFrom(input, first!)),
      ...later.map((step) => additionFrom(step.then as string, step)),
    ];
    const { order, reducers = 1, mappers, bloomBits, salt, setAside, indicator, keepKeys, select } = options;
    const whole = { order, reducers, mappers, bloomBits, salt, setAside, indicator, keepKeys };
    const chain = chained({ left: inputFrom('left', left, options), ...addition!, ...whole, then });
    refuseIdleStrategyOptions(chain);
    return start(chain, { ...options, typed: { select } }, signal);
  });
  addRunOptions(join);
  for (const side of SIDES) addReadingOptions(join, side);
}

/** In `--then a.csv b.csv`, the second would be joined first, and with the first step's options. */
function refuseInputsAfterThen(words: string[], more: string[]): void {
  const then = words.findIndex((word) => /^--then(=|$)/.test(word));
  const input = then < 0 ? undefined : more.find((name) => words.indexOf(name) > then);
  if (input !== undefined) throw new JoinError(message('cliNeedsThen', { input }), { usage: true });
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
