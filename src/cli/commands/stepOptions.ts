import type { Command, OptionValues } from 'commander';

const OF_A_STEP = /^(on|closest|type|match|null|pair|expect|strategy|right[A-Z]\w*)$/;

/** Starts a step's options afresh at each `--then`. Once all are parsed, the function that it gives has each step's. */
export function optionsByStep(command: Command): () => OptionValues[] {
  const finished: OptionValues[] = [];
  let then: string | undefined;
  const current = (): OptionValues => ({ ...command.opts(), then });
  command.on('option:then', (input: string) => {
    finished.push(current());
    then = input;
    for (const name of Object.keys(command.opts())) if (OF_A_STEP.test(name)) command.setOptionValue(name, undefined);
  });
  return () => [...finished, current()];
}
