// `--on` with a sign. Whether `age>18` is a comparison or a column's name is known only once the inputs are open.
import { chained, written, type Addition } from '../join/chain';
import { keyArgument } from '../join/command/arguments';
import { SIGNS } from '../join/keys/comparisons';
import type { Join, KeyPart } from '../join/description';

/** Each way to read a text as two columns with a sign between them. */
function comparisonsIn(text: string): KeyPart[] {
  return [...text.matchAll(/[<>]=?/g)].flatMap(({ index, 0: found }) => {
    const [left, right] = [text.slice(0, index).trim(), text.slice(index + found.length).trim()];
    return left && right ? { left, right, sign: SIGNS.find((sign) => sign === found) } : [];
  });
}

/** The readings of a part as it was typed, the plainest first. */
export const readingsOf = (part: KeyPart): KeyPart[] => [
  part,
  ...comparisonsIn(keyArgument(part)).map((reading) => ({ ...reading, closest: part.closest })),
];

/** The join with each typed sign taken for a comparison, since its key's names help to read the inputs. */
export function withSignsRead(join: Join): Join {
  const read = <Step extends Pick<Addition, 'on'>>(step: Step): Step => ({
    ...step,
    on: step.on.map((part) => readingsOf(part)[1] ?? part),
  });
  const { then, ...first } = written(join);
  return chained({ ...read(first), then: then?.map(read) });
}
