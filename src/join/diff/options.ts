import { message } from '../../messages';
import { newJoin, type Input, type Join } from '../description';
import { JoinError } from '../problem';
import { strategyOf } from '../strategies/strategies';

export const newDiff = (old: Input, current: Input): Join => ({ ...newJoin(old, current), type: 'full', diff: {} });

/** Refuses what a saved join may say, and a diff cannot do. */
export function checkDiff(join: Join): void {
  if (join.left.step) throw new JoinError(message('diffInChain'), { usage: true });
  const { type, order, select, indicator, keepKeys, expect } = join;
  const strategy = strategyOf(join) !== 'reduce-side';
  const stated = { type: type !== 'full', order: order !== 'key', strategy, select, indicator, keepKeys, expect };
  const [field] = Object.entries(stated).find(([, value]) => value) ?? [];
  if (field) throw new JoinError(message('diffHasNoField', { field }), { usage: true });
}
