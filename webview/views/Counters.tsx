import { t } from '../../src/messages';
import type { Cast } from '../timeline/cast';
import { PROLOGUE, type Step } from '../timeline/story';

/** Hadoop's counters, as they stand at this step. Another strategy's steps are not in the run's order, so it has totals. */
export function Counters({ cast: { summary, options, report }, step }: { cast: Cast; step: Step }) {
  const records = summary.sides.left.records + summary.sides.right.records;
  const isBefore = (beat: (typeof PROLOGUE)[number]): boolean =>
    PROLOGUE.slice(0, PROLOGUE.indexOf(beat)).some((earlier) => earlier === step.beat);
  // With no reducers, what the mappers put out is the result.
  const totals = report?.held
    ? { ...report.counters, MAP_OUTPUT_RECORDS: summary.rows[options.type] }
    : report?.counters;
  const counters = [
    ['mapInputRecords', 'MAP_INPUT_RECORDS', isBefore('read') ? 0 : records],
    ['mapOutputRecords', 'MAP_OUTPUT_RECORDS', isBefore('tag') ? 0 : records],
    ['reduceInputGroups', 'REDUCE_INPUT_GROUPS', step.beat === 'end' ? summary.groups : (step.group?.index ?? -1) + 1],
    ['reduceOutputRecords', 'REDUCE_OUTPUT_RECORDS', step.rowsWritten],
  ] as const;
  return (
    <section class="card counters" aria-label={t('counters')}>
      <dl>
        {counters.map(([name, counter, soFar]) => (
          <div key={name}>
            <dt class="muted">{t(name)}</dt>
            <dd>{t('number', { count: totals?.[counter] ?? soFar })}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
