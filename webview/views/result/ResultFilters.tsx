import type { ResultOptions } from '../../../src/join/description';
import { FATES, ROWS_OF } from '../../../src/join/diff/changes';
import { ROW_KINDS, type RowKind } from '../../../src/join/joinTypes';
import type { RowView, RunSummary } from '../../../src/join/run/run';
import { t } from '../../../src/messages';
import { shorten } from '../../../src/messages/format';
import { ColumnChooser } from '../../controls/ColumnChooser';
import { describeSort } from '../../controls/SaveResult';
import { Dropdown, IconButton, TextField } from '../../controls/toolkit';
import { usePanel, type Shown } from '../../state/panel';
import { labelOf } from '../../timeline/cast';

const kindsFor = ({ changes }: RunSummary): [RowKind, string][] =>
  changes
    ? FATES.flatMap((fate): [RowKind, string][] => (ROWS_OF[fate] ? [[ROWS_OF[fate], t('diffFilter', { fate })]] : []))
    : ROW_KINDS.map((kind) => [kind, t('kindFilter', { kind })]);

/** Everything that narrows or orders the rows is in sight here. `total` says how many are left. */
export function ResultFilters({ shown, filter, total }: { shown: Shown; filter: RowView; total: string }) {
  const { view, editing } = usePanel();
  const { summary, options } = shown;
  const refine = (change: RowView): void => void (view.rowFilter.value = { ...filter, ...change });
  return (
    <div class="row filters">
      <TextField label={t('findInRows')} value={filter.text ?? ''} onChange={(text) => refine({ text })} />
      <Dropdown<RowKind | undefined>
        label={t('rowKind')}
        value={filter.kind}
        options={[[undefined, t('allRows')], ...kindsFor(summary)]}
        onChange={(kind) => refine({ kind, changedIn: undefined })}
      />
      {editing && !summary.changes && (
        <>
          <Dropdown<ResultOptions['order']>
            label={t('rowOrder')}
            value={options.order}
            options={[
              ['key', t('keyOrder')],
              ['left', t('leftOrder')],
            ]}
            onChange={(order) => editing.edit({ order })}
          />
          {editing.draft.isLastStep.value && <ColumnChooser session={editing} keyed={summary} options={options} />}
        </>
      )}
      {filter.key !== undefined && (
        <Chip
          text={t('keyTitle', { key: shorten(labelOf(summary, filter.key) ?? t('noKey'), 30) })}
          undo={t('showAllKeys')}
          onUndo={() => refine({ key: undefined })}
        />
      )}
      {filter.sort && (
        <Chip text={describeSort(filter.sort)} undo={t('stopSorting')} onUndo={() => refine({ sort: undefined })} />
      )}
      <span class="muted total" aria-live="polite">
        {total}
      </span>
    </div>
  );
}

function Chip({ text, undo, onUndo }: { text: string; undo: string; onUndo: () => void }) {
  return (
    <span class="row filter-chip">
      <span class="truncated">{text}</span>
      <IconButton icon="close" label={undo} onPress={onUndo} />
    </span>
  );
}
