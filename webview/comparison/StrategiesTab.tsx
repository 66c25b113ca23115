import { sideNames } from '../../src/join/sideNames';
import { STRATEGIES, strategyOf, type Strategy } from '../../src/join/strategies';
import { bestStrategy } from '../../src/join/strategyAdvice';
import { isRefusal, type StrategyReport } from '../../src/join/strategyReport';
import { t, translate } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { Button } from '../controls/toolkit';
import type { Shown } from '../state/panel';
import type { EditorSession } from '../state/session';
import type { Comparison } from './state';
import { StrategyPicker } from './StrategyPicker';
import { lengthOf, TaskBars } from './TaskBars';
import { verdict } from './verdict';

const COLUMNS = ['throughShuffle', 'recordsCopied', 'heldByMapper', 'taskRecords'] as const;
const OFFERED_REDUCERS = 4;

interface Props {
  comparison: Comparison;
  session: EditorSession;
  shown: Shown;
}

export function StrategiesTab({ comparison, session, shown }: Props) {
  const answers = comparison.answers.value;
  const given = STRATEGIES.flatMap((strategy) => answers[strategy] ?? []);
  const reports = given.flatMap((answer) => (isRefusal(answer) ? [] : [answer]));
  const byStrategy = Object.fromEntries(reports.map((report) => [report.strategy, report]));
  const best = given.length === STRATEGIES.length && byStrategy['reduce-side'] ? bestStrategy(byStrategy) : undefined;
  const chosen = strategyOf(session.join.value);
  return (
    <div class="strategies-tab">
      <StrategyPicker session={session} showsAll />
      <div class="row verdict">
        {best ? (
          <>
            <Icon name="lightbulb" />
            <p role="status">
              {verdict(best, byStrategy, sideNames(shown.summary.tables))}{' '}
              {best !== chosen && (
                <button class="link" onClick={() => session.edit({ strategy: best })}>
                  {t('useStrategy', { name: t(`strategyName-${best}`) })}
                </button>
              )}
            </p>
          </>
        ) : (
          <Counting comparison={comparison} />
        )}
      </div>
      <table aria-label={t('strategies')}>
        <thead>
          <tr>
            <th scope="col">{t('strategy')}</th>
            {COLUMNS.map((column) => (
              <th key={column} scope="col">
                {t(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {STRATEGIES.map((strategy) => {
            const answer = answers[strategy];
            return (
              <tr key={strategy} class={strategy === chosen ? 'chosen' : undefined}>
                <Name strategy={strategy} isBest={strategy === best} />
                {answer && !isRefusal(answer) ? (
                  <Figures report={answer} all={reports} session={session} />
                ) : (
                  <td colSpan={COLUMNS.length} class="absent">
                    <p class={answer ? 'row' : 'muted'}>
                      {answer && <Icon name="warning" />}
                      {answer ? translate(answer.refused.message) : t('notCounted')}
                    </p>
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function Counting({ comparison }: Pick<Props, 'comparison'>) {
  const counting = comparison.counting.value;
  if (!comparison.mayCount.value) {
    return (
      <>
        <p role="status">{t('countingCosts')}</p>
        <Button primary onPress={() => comparison.count()}>
          {t('countStrategies')}
        </Button>
      </>
    );
  }
  return (
    <>
      <p role="status">{counting && t('countingStrategy', { name: t(`strategyName-${counting}`) })}</p>
      {counting && <Button onPress={() => comparison.cancel()}>{t('cancel')}</Button>}
    </>
  );
}

function Name({ strategy, isBest }: { strategy: Strategy; isBest: boolean }) {
  return (
    <th scope="row">
      <span class="row">
        {t(`strategyName-${strategy}`)}
        {isBest && <Icon name="lightbulb" />}
      </span>
      <p class="muted">{t(`strategyMeaning-${strategy}`)}</p>
    </th>
  );
}

function Figures({ report, all, session }: { report: StrategyReport; all: StrategyReport[]; session: EditorSession }) {
  const { shuffled, copiedRecords, heldBytes, held, filter, hotKeys, reducers } = report;
  const most = (figure: (one: StrategyReport) => number): number => Math.max(1, ...all.map(figure));
  const records = most((one) => one.shuffled.records);
  return (
    <>
      <td data-label={t('throughShuffle')}>
        <Meter kind="shuffled" count={shuffled.records} of={records} />
        <p class="muted">
          {size(shuffled.bytes)}
          {filter && ` · ${t('falsePositives', { count: filter.falsePositives })}`}
        </p>
      </td>
      <td data-label={t('recordsCopied')}>
        <Meter
          kind="copied"
          count={copiedRecords}
          of={Math.max(
            records,
            most((one) => one.copiedRecords),
          )}
        />
        {held && <p class="muted">{t('copiesToMappers', { records: held.records, count: report.mappers.length })}</p>}
      </td>
      <td data-label={t('heldByMapper')}>
        <p class="figure">{size(heldBytes)}</p>
        <p class="muted">
          {held && t('heldRecords', { count: held.records })}
          {filter && t('heldBits', { count: filter.bits })}
          {hotKeys && t('heldHotKeys', { count: hotKeys.filter(({ copied }) => copied).length })}
        </p>
      </td>
      <td data-label={t('taskRecords')}>
        <TaskBars report={report} longest={most(lengthOf)} />
        {hotKeys && reducers.length === 1 && (
          <p class="muted">
            {t('saltNeedsReducers')}{' '}
            <button class="link" onClick={() => session.edit({ reducers: OFFERED_REDUCERS })}>
              {t('useReducers', { count: OFFERED_REDUCERS })}
            </button>
          </p>
        )}
      </td>
    </>
  );
}

function Meter({ kind, count, of }: { kind: string; count: number; of: number }) {
  return (
    <>
      <p class="figure">{t('number', { count })}</p>
      <div class={`meter ${kind}`} aria-hidden="true">
        {count > 0 && <span style={{ width: `${(100 * count) / of}%` }} />}
      </div>
    </>
  );
}

function size(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  if (power === 0) return t('byteCount', { count: bytes });
  return `${(bytes / 1000 ** power).toFixed(1)} ${['kB', 'MB', 'GB'][power - 1]!}`;
}
