import type { Variant } from '../en';
import { listed } from '../kinds';
import { say } from '../phrases';

interface Repeat {
  file: string;
  key: string;
  times: number;
  /** Of its first two rows, where the source has lines. */
  lines?: string[];
  /** How many keys repeat. */
  keys: number;
}

export const diff = {
  diffRepeatedKey({ lines, keys, ...repeat }: Repeat) {
    const where = lines
      ? say('diffRepeatedKey.onLines', { ...repeat, lines: listed('last', lines) })
      : say('diffRepeatedKey.plain', repeat);
    return say(keys > 1 ? 'diffRepeatedKey.several' : 'diffRepeatedKey.one', { where, others: keys - 1 });
  },
  diffKeyless: ({ side, ...rows }: { side: Variant<'side'>; file: string; count: number }) =>
    say(`diffKeyless.${side}`, rows),
};
