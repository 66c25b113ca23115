import { Option, type Command } from 'commander';
import type { DiffOptions } from '../../join/description';
import { newDiff } from '../../join/diff/options';
import { LIMITS } from '../../join/limits';
import { MATCH_RULES } from '../../join/keys/matching';
import { JoinError } from '../../join/problem';
import { SIDES } from '../../join/sides';
import { STRATEGY_LIMITS } from '../../join/strategies/strategies';
import { message } from '../../messages';
import * as parse from './arguments';
import type { JoinOptions, StepOptions } from './join';
import { addReadingOptions, inputFrom } from './readingOptions';
import { addRunOptions, start } from './runOptions';

export function addDiffCommand(program: Command, signal: AbortSignal): void {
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
      return start({ ...versions, ...job }, { ...options, typed: {} }, signal);
    });
  addRunOptions(diff);
  // They are known, so that they are refused with the reason.
  for (const option of diff.options) if (option.helpGroupHeading === 'Hadoop:') option.hideHelp();
  for (const side of SIDES) addReadingOptions(diff, side);
}

function refuseChain(): never {
  throw new JoinError(message('diffInChain'), { usage: true });
}
