import { hasStraggler, recordsOf, spreadOf } from '../../src/join/strategies/strategyAdvice';
import type { StrategyReport } from '../../src/join/strategies/strategyReport';
import { t } from '../../src/messages';
import type { EditorSession } from '../state/session';
import { TaskBars } from './TaskBars';

export const COLUMNS = ['throughShuffle', 'recordsCopied', 'heldByMapper', 'mapperRecords', 'reducerRecords'] as const;
const OFFERED_REDUCERS = 4;

/** One strategy's cells. A column's bars are to the same scale in every row. */
export function Figures({
  report,
  all,
  session,
}: {
  report: StrategyReport;
  all: StrategyReport[];
  session: EditorSession;
}) {
  const { shuffled, copiedRecords, heldBytes, held, filter, hotKeys, mappers, reducers } = report;
  const most = (figure: (one: StrategyReport) => number): number => Math.max(1, ...all.map(figure));
  const records = most((one) => one.shuffled.records);
  const spread = spreadOf(reducers);
  const straggler = hasStraggler(spread) ? reducers.map(recordsOf).indexOf(spread.most) : undefined;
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
        {held && <p class="muted">{t('copiesToMappers', { records: held.records, count: mappers.length })}</p>}
      </td>
      <td data-label={t('heldByMapper')}>
        <p class="figure">{size(heldBytes)}</p>
        <p class="muted">
          {held && t('heldRecords', { count: held.records })}
          {filter && t('heldBits', { count: filter.bits })}
          {hotKeys && t('heldHotKeys', { count: hotKeys.filter(({ copied }) => copied).length })}
        </p>
      </td>
      <td data-label={t('mapperRecords')} class="tasks">
        <TaskBars kind="mappers" tasks={mappers} longest={most((one) => spreadOf(one.mappers).most)} />
        <p class="muted">{t('mapperCount', { count: mappers.length })}</p>
      </td>
      <td data-label={t('reducerRecords')} class="tasks">
        <TaskBars
          kind="reducers"
          tasks={reducers}
          longest={most((one) => spreadOf(one.reducers).most)}
          straggler={straggler}
        />
        <p class="muted">
          {reducers.length === 0 ? t('noReducers') : t('reducerLoads', { count: reducers.length, most: spread.most })}
          {hasStraggler(spread) && (
            <strong class="straggler"> {t('timesMean', { times: spread.timesMean.toFixed(1) })}</strong>
          )}
        </p>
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
