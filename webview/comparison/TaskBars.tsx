import { hasStraggler, recordsOf, spreadOf } from '../../src/join/strategyAdvice';
import type { StrategyReport, TaskLoad } from '../../src/join/strategyReport';
import { t } from '../../src/messages';

const HEIGHT = 48;
/** A bar's most pixels with the gap after it, and the fewest of a straggler's. */
const PITCH = { most: 12, straggler: 3 };

/** Tasks that run at the same time. Each stage waits for the last task of the one before. */
function stagesOf({ mappers, reducers, filter }: StrategyReport): TaskLoad[][] {
  const tested = mappers.filter(({ side }) => side === filter?.side);
  return [mappers.filter((mapper) => !tested.includes(mapper)), tested, reducers].filter(({ length }) => length > 0);
}

export const lengthOf = (report: StrategyReport): number =>
  stagesOf(report).reduce((sum, tasks) => sum + spreadOf(tasks).most, 0);

/** A bar for each task, as long as its records. `longest` is the full width. */
export function TaskBars({ report, longest }: { report: StrategyReport; longest: number }) {
  const { mappers, reducers } = report;
  const spread = spreadOf(reducers);
  const straggler = hasStraggler(spread) ? reducers.find((task) => recordsOf(task) === spread.most) : undefined;
  const percent = (records: number): string => `${(100 * records) / Math.max(1, longest)}%`;
  return (
    <>
      <div class="task-bars" aria-hidden="true">
        {stagesOf(report).map((tasks, stage) => (
          <Stage
            key={stage}
            tasks={tasks}
            width={percent(spreadOf(tasks).most)}
            kind={tasks === reducers ? 'reducers' : 'mappers'}
            straggler={straggler}
          />
        ))}
      </div>
      <p class="muted">
        {t('mapperCount', { count: mappers.length })}
        {' · '}
        {reducers.length === 0 ? t('noReducers') : t('reducerLoads', { count: reducers.length, most: spread.most })}
        {straggler && <strong class="straggler"> {t('timesMean', { times: spread.timesMean.toFixed(1) })}</strong>}
      </p>
    </>
  );
}

function Stage({
  tasks,
  width,
  kind,
  straggler,
}: {
  tasks: TaskLoad[];
  width: string;
  kind: string;
  straggler?: TaskLoad;
}) {
  const { most } = spreadOf(tasks);
  const pitch = Math.min(PITCH.most, HEIGHT / tasks.length);
  const thickness = pitch >= PITCH.straggler ? pitch - Math.ceil(pitch / 6) : pitch;
  const top = (n: number): number => (HEIGHT - pitch * tasks.length) / 2 + n * pitch;
  const bar = (n: number, height: number): string =>
    `M0 ${Math.min(top(n), HEIGHT - height)}h${(100 * recordsOf(tasks[n]!)) / Math.max(1, most)}v${height}H0z`;
  const slowest = tasks.indexOf(straggler!);
  return (
    <svg class={kind} style={{ width }} height={HEIGHT} viewBox={`0 0 100 ${HEIGHT}`} preserveAspectRatio="none">
      <path d={tasks.map((_, n) => bar(n, thickness)).join('')} />
      {slowest >= 0 && <path class="straggler" d={bar(slowest, Math.max(thickness, PITCH.straggler))} />}
    </svg>
  );
}
