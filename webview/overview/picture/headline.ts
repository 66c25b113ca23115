import { RULES } from '../../../src/join/joinTypes';
import { NO_KEY } from '../../../src/join/keys/keys';
import { recordsIn, type Lots } from '../../../src/join/run/overview';
import { sideNames } from '../../../src/join/sideNames';
import { SIDES } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import { allOf, hotTile, recordsOf, totalOf, type Subject } from './subject';
import { dealtKeys, joinersOf } from './traffic';
import { droppedOf, keyName, laneName, percent, rowsOf } from './words';

/** The sentences under the picture: what stands out most, and what the join makes of it. */
export function headline(subject: Subject): string {
  const { traffic, summary, type } = subject;
  const lots = allOf(traffic);
  if (!type) return t('wholeConcealed', { records: recordsOf(lots) });
  const isPart = traffic.tasks.length < (traffic.report ? joinersOf(traffic.report).length : summary.reducers);
  const [rows, dropped] = [rowsOf(lots, type), droppedOf(lots, type)];
  const text = t('wholeSentences', {
    first:
      (isPart ? undefined : strategy(subject)) ??
      (summary.comparisons ? undefined : (hotKey(subject) ?? multiplying(subject, lots))) ??
      misses(subject, lots),
    second: summary.changes
      ? t('diffOutcome', { rows })
      : dropped > 0
        ? t('wholeOutcome', { type, rows, dropped })
        : t('wholeOutcomeKeepsAll', { type, rows }),
  });
  return isPart ? t('wholeWithin', { tasks: laneName(subject, traffic.span), text }) : text;
}

function strategy(subject: Subject): string | undefined {
  const { summary, traffic } = subject;
  const { held, filter, hotKeys } = traffic.report ?? {};
  const files = sideNames(summary.tables);
  if (held) return t('wholeHeld', { file: files[held.side] });
  if (filter) return t('wholeFilter', { ...filter, file: files[filter.side], of: summary.sides[filter.side].records });
  if (!hotKeys) return undefined;
  const dealt = dealtKeys(traffic.report);
  const count = dealt.filter(({ key }) => key !== NO_KEY).length;
  if (count === 0) return dealt[0] ? t('wholeKeylessDealt', dealt[0]) : t('wholeNothingDealt');
  const tile = traffic.tiles.find(({ share, key }) => share && key !== NO_KEY);
  if (count > 1 || tile?.key === undefined) return t('wholeKeysDealt', { count });
  return t('wholeKeyDealt', { key: keyName(subject, tile.key), salts: tile.share!.salts });
}

function hotKey(subject: Subject): string | undefined {
  const hot = hotTile(subject.traffic);
  if (hot?.key === undefined) return undefined;
  const facts = { share: percent(recordsIn(hot), recordsOf(allOf(subject.traffic))), task: hot.task };
  if (hot.key === NO_KEY) return t('wholeHotKeyless', facts);
  return t('wholeHotKey', { ...facts, key: keyName(subject, hot.key) });
}

function multiplying({ type }: Subject, lots: Lots): string | undefined {
  const multiplies = type && RULES[type].matched === 'pairs' && lots.matched.pairs > 2 * recordsIn(totalOf(lots));
  return multiplies ? t('wholeMultiplies') : undefined;
}

function misses({ summary }: Subject, lots: Lots): string {
  const [worst] = SIDES.map((side) => ({
    file: sideNames(summary.tables)[side],
    count: lots[`${side}Only`][side],
    of: totalOf(lots)[side],
  }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count / b.of - a.count / a.of);
  if (!worst) return t('wholeAllMatch');
  return worst.count === worst.of ? t('wholeNoneMatch', worst) : t('wholeSideMisses', worst);
}
