import type { Problem } from '../../src/join/problem';
import type { Both } from '../../src/join/sides';
import type { Strategy } from '../../src/join/strategies/strategies';
import { spreadOf } from '../../src/join/strategies/strategyAdvice';
import type { StrategyReport } from '../../src/join/strategies/strategyReport';
import { t } from '../../src/messages';

/** Why the best strategy is the best, in its own figures. */
export function verdict(
  best: Strategy,
  reports: Partial<Record<Strategy, StrategyReport>>,
  files: Both<string>,
): string {
  const [{ held, filter, shuffled, reducers }, plain] = [reports[best]!, reports['reduce-side']!];
  if (held) return t('suitsMapSide', { file: files[held.side], count: held.records });
  if (filter) return t('suitsBloom', { file: files[filter.side], count: shuffled.records, of: plain.shuffled.records });
  if (best === 'salted') return t('suitsSalted', { from: spreadOf(plain.reducers).most, to: spreadOf(reducers).most });
  return t(Object.keys(reports).length > 1 ? 'suitsReduceSide' : 'onlyReduceSide');
}

/** In a few words. The strategy's own row has the whole reason. */
export function cannotRun(strategy: Strategy, { message: { id } }: Problem): string {
  const name = t('strategyName', { strategy });
  if (id === 'mapSideCannotBeFull') return t('cannotRunFull', { name });
  return t(id === 'heldTooLarge' || id === 'filterTooLarge' ? 'cannotRunMemory' : 'cannotRunFault', { name });
}
