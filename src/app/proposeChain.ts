import { proposeOrder } from '../findings/suggest/proposeOrder';
import { READ_CELLS } from '../findings/suggest/scanTable';
import { extended } from '../join/chain';
import { newJoin, type Input, type Join, type UnsavedTexts } from '../join/description';
import { openInputs, type Access } from '../tables/openTables';
import { OpenStep } from './openSteps';
import { previewOf } from './preview';

const withInput = (join: Join, right: Input): Join => extended(join, { right, on: [], type: 'inner' });
const withoutKeys = ([first, second, ...later]: Input[]): Join => later.reduce(withInput, newJoin(first!, second!));

/** A chain of three or more inputs in a likely order, with the keys that are safe to guess. */
export async function proposeChain(inputs: Input[], unsaved: UnsavedTexts, access: Access): Promise<Join> {
  const { signal } = access;
  const tables = await openInputs(withoutKeys(inputs), unsaved, access);
  // Every pair is compared, so the more there are, the less of each is read.
  const order = await proposeOrder(tables, { signal, cells: READ_CELLS.aside / inputs.length });
  const [first, second, ...later] = order.map((n) => inputs[n]!);

  let open: OpenStep | undefined = OpenStep.first(order.map((n) => tables[n]!));
  const keyed = async (join: Join): Promise<Join> => {
    const guess = open && (await previewOf(open, signal)).guess;
    const step = guess ? { ...join, on: guess.on, match: guess.match } : join;
    // A step's key decides which columns the next one has.
    open = guess && open!.index < later.length ? open!.next(step) : undefined;
    return step;
  };
  let join = await keyed(newJoin(first!, second!));
  for (const right of later) join = await keyed(withInput(join, right));
  return join;
}
