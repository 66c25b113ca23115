import { sideNames } from '../../src/join/sideNames';
import { STRATEGIES, strategyOf, type Strategy } from '../../src/join/strategies/strategies';
import { bestStrategy } from '../../src/join/strategies/strategyAdvice';
import { isRefusal } from '../../src/join/strategies/strategyReport';
import { t, translate } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { Button } from '../controls/toolkit';
import type { Shown } from '../state/panel';
import type { EditorSession } from '../state/session';
import { COLUMNS, Figures } from './Figures';
import type { Comparison } from './state';
import { StrategyPicker } from './StrategyPicker';
import { cannotRun, verdict } from './verdict';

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
      {!shown.summary.changes && <StrategyPicker session={session} showsAll />}
      {!shown.summary.changes && (
        <div class="row verdict">
          {best ? (
            <>
              <Icon name="lightbulb" />
              <p role="status">
                {verdict(best, byStrategy, sideNames(shown.summary.tables))}{' '}
                {reports.length > 1 &&
                  given.filter(isRefusal).map(({ strategy, refused }) => `${cannotRun(strategy, refused)} `)}
                {best !== chosen && (
                  <button class="link" onClick={() => session.edit({ strategy: best })}>
                    {t('useStrategy', { name: t('strategyName', { strategy: best }) })}
                  </button>
                )}
              </p>
            </>
          ) : (
            <Counting comparison={comparison} />
          )}
        </div>
      )}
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
      <p role="status">{counting && t('countingStrategy', { name: t('strategyName', { strategy: counting }) })}</p>
      {counting && <Button onPress={() => comparison.cancel()}>{t('cancel')}</Button>}
    </>
  );
}

function Name({ strategy, isBest }: { strategy: Strategy; isBest: boolean }) {
  return (
    <th scope="row">
      <span class="row">
        {t('strategyName', { strategy })}
        {isBest && <Icon name="lightbulb" />}
      </span>
      <p class="muted">{t('strategyMeaning', { strategy })}</p>
    </th>
  );
}
