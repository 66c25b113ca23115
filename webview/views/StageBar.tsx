import { Fragment, type ComponentChildren } from 'preact';
import { findColumn } from '../../src/join/columns/columns';
import type { PictureOptions } from '../../src/join/description';
import type { RunSummary } from '../../src/join/run/run';
import { sideNames } from '../../src/join/sideNames';
import { SIDES, type Side } from '../../src/join/sides';
import { strategyOf } from '../../src/join/strategies/strategies';
import { t } from '../../src/messages';
import { shorten } from '../../src/messages/format';
import { Popover } from '../controls/Popover';
import { Checkbox, Dropdown, IconButton } from '../controls/toolkit';
import { usePanel, type Panel } from '../state/panel';
import { animationOf } from '../strategies';
import type { Story } from '../timeline/story';

function choose({ editing, session }: Panel, change: PictureOptions): void {
  if (editing) editing.edit(change);
  else session.join.value = { ...session.join.value, ...change };
}

/** The line over a picture. What it has no room for goes on to another, so nothing lies over anything else. */
export function StageBar({ children }: { children: ComponentChildren }) {
  return <div class="row stage-bar">{children}</div>;
}

/** How the records are told. */
export function StageOptions({ story: { cast } }: { story: Story }) {
  const panel = usePanel();
  const isReduceSide = strategyOf(cast.options) === 'reduce-side';
  return (
    <div class="row stage-options">
      {!cast.isComparison && isReduceSide && !cast.summary.comparisons && !cast.summary.changes && (
        <span title={t('secondarySortDetail')}>
          <Checkbox
            label={t('secondarySort')}
            value={panel.session.join.value.secondarySort ?? false}
            onChange={(on) => choose(panel, { secondarySort: on || undefined })}
          />
        </span>
      )}
      <Popover
        label={t('shownColumns')}
        trigger={(toggle) => <IconButton icon="eye" label={t('shownColumns')} onPress={toggle} />}
      >
        {() => <ShownColumns summary={cast.summary} />}
      </Popover>
    </div>
  );
}

/** Where in the pipeline the step is. */
export function Pipeline({ story }: { story: Story }) {
  const now = usePanel().player.step.value?.station;
  return (
    <ol class="pipeline" aria-label={t('pipeline')}>
      {animationOf(story.cast).stations.map((station) => (
        <li key={station} aria-current={station === now ? 'step' : undefined}>
          <span>{t('station', { station })}</span>
        </li>
      ))}
    </ol>
  );
}

function ShownColumns({ summary: { tables } }: { summary: RunSummary }) {
  const panel = usePanel();
  const chosen = panel.session.join.value.shownColumns;
  const set = (side: Side, column: string | undefined): void => {
    const shownColumns = { ...chosen, [side]: column };
    choose(panel, { shownColumns: SIDES.some((each) => shownColumns[each] !== undefined) ? shownColumns : undefined });
  };
  return (
    <div class="form">
      {SIDES.map((side) => {
        const { columns } = tables[side];
        const label = t('shownColumnOf', { file: sideNames(tables)[side] });
        const index = chosen?.[side] === undefined ? undefined : findColumn(columns, chosen[side]);
        return (
          <Fragment key={side}>
            <span>{label}</span>
            <Dropdown<string | undefined>
              label={label}
              value={index === undefined ? undefined : columns[index]}
              options={[
                [undefined, t('tellingColumn')],
                ...columns.map((name): [string, string] => [name, shorten(name)]),
              ]}
              onChange={(column) => set(side, column)}
            />
          </Fragment>
        );
      })}
    </div>
  );
}
