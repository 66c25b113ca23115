// What must be known of a whole input before its first record can be mapped. Most joins need none of it.
import { DayOrderSurvey, needsDayOrder } from '../../join/keys/keying';
import { runningTotals } from '../runtime/search';
import type { OnDone } from '../runtime/task';
import type { Engine } from '../tasks';
import { eachSplit, InputPass, type MapInput } from './inputPass';

export const needsSurvey = ({ keying }: MapInput, mappers = 1): boolean => mappers > 1 || keying.some(needsDayOrder);

/** No date can be keyed until its whole column has been seen, and no mappers get equal shares until it is counted. */
export async function surveyed(
  engine: Engine,
  input: MapInput,
  mappers: number | undefined,
  onDone: OnDone,
): Promise<MapInput> {
  const { table, keying } = input;
  const whole = mappers === 1 ? { splits: [0], mappers: [] } : undefined;
  if (!needsSurvey(input, mappers)) return { ...input, shares: whole };

  // A format may cut other columns into other splits, so those that are counted must be those that are mapped.
  const columns = mappers ? input.columns : keying.map(({ column }) => column);
  const pass = new InputPass(engine, { ...input, columns });
  const surveys = keying.map((part) => new DayOrderSurvey(part));
  const counts: number[] = [];
  for await (const split of eachSplit(
    engine,
    [pass],
    (task) => engine.perform('survey', { ...task, keying }),
    onDone,
  )) {
    split.witnesses.forEach((cells, part) => cells.forEach((cell) => surveys[part]!.add(cell)));
    counts.push(pass.records - split.place.rowsBefore);
  }
  const starts = (count: number) =>
    Array.from({ length: count - 1 }, (_, n) => Math.ceil(((n + 1) * pass.records) / count));
  return {
    ...input,
    keying: keying.map((part, n) => (needsDayOrder(part) ? surveys[n]!.decide(table.info) : part)),
    shares: mappers ? { splits: runningTotals(counts), mappers: starts(mappers) } : undefined,
  };
}
