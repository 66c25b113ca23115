import type { Variant } from '../en';
import { capital } from '../format';
import { listed } from '../kinds';
import { say, type Values } from '../phrases';
import { ofGroup, type Keyed } from './story';

interface Repeat {
  file: string;
  key: string;
  times: number;
  /** Of its first two rows, where the source has lines. */
  lines?: string[];
  /** How many keys repeat. */
  keys: number;
}

type RowFacts = Values<'diffStepRow.before'> &
  Values<'diffStepRow.removed'> &
  Values<'diffStepRow.added'> & { change: Variant<'diffStepRow'> };

export const diff = {
  diffRepeatedKey({ lines, keys, ...repeat }: Repeat) {
    const where = lines
      ? say('diffRepeatedKey.onLines', { ...repeat, lines: listed('last', lines) })
      : say('diffRepeatedKey.plain', repeat);
    return say(keys > 1 ? 'diffRepeatedKey.several' : 'diffRepeatedKey.one', { where, others: keys - 1 });
  },
  diffKeyless: ({ side, ...rows }: { side: Variant<'side'>; file: string; count: number }) =>
    say(`diffKeyless.${side}`, rows),
  diffFate: ({ fate }: { fate: Variant<'diffFate'> }) => say(`diffFate.${fate}`),
  diffFilter: ({ fate }: { fate: Variant<'diffFate'> }) => capital(say(`diffFate.${fate}`)),
  diffStepCompare: (step: Keyed) => ofGroup(step, say('diffStepCompare')),
  diffStepSame: (step: Keyed) => ofGroup(step, say('diffStepSame')),
  diffStepRow: (step: Keyed & RowFacts) => ofGroup(step, say(`diffStepRow.${step.change}`, step)),
};
