import { RULES } from '../../../src/join/joinTypes';
import { NO_KEY } from '../../../src/join/keys';
import { recordsIn, sumByKind, type Lots } from '../../../src/join/overview';
import { SIDES } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import { hotTile, recordsOf, totalOf, type Subject } from './subject';
import { droppedOf, keyName, laneName, percent, rowsOf } from './words';

/** The sentences under the picture: what stands out most, and what the join makes of it. */
export function headline(subject: Subject): string {
  const { overview, summary, type } = subject;
  const lots = sumByKind(overview.tasks);
  const records = recordsOf(overview.tasks);
  if (!type) return t('wholeConcealed', { records });
  const [rows, dropped] = [rowsOf(lots, type), droppedOf(lots, type)];
  const text = t('wholeSentences', {
    first: hotKey(subject) ?? multiplying(subject, lots) ?? misses(subject, lots),
    second: dropped > 0 ? t('wholeOutcome', { type, rows, dropped }) : t('wholeOutcomeKeepsAll', { type, rows }),
  });
  return overview.tasks.length < summary.reducers ? t('wholeWithin', { tasks: laneName(overview.span), text }) : text;
}

function hotKey(subject: Subject): string | undefined {
  const hot = hotTile(subject.overview);
  if (hot?.key === undefined) return undefined;
  const facts = { share: percent(recordsIn(hot), recordsOf(subject.overview.tasks)), task: hot.task };
  if (hot.key === NO_KEY) return t('wholeHotKeyless', facts);
  return t('wholeHotKey', { ...facts, key: keyName(subject, hot.key) });
}

function multiplying({ type }: Subject, lots: Lots): string | undefined {
  const multiplies = type && RULES[type].matched === 'pairs' && lots.matched.pairs > 2 * recordsIn(totalOf(lots));
  return multiplies ? t('wholeMultiplies') : undefined;
}

function misses({ summary }: Subject, lots: Lots): string {
  const [worst] = SIDES.map((side) => ({
    file: summary.tables[side].name,
    count: lots[`${side}Only`][side],
    of: totalOf(lots)[side],
  }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count / b.of - a.count / a.of);
  return worst ? t('wholeSideMisses', worst) : t('wholeAllMatch');
}
