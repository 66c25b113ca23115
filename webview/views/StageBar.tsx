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

interface Props {
  story: Story;
  /** The picture has headings of its own for the stations, and leaves their corner free. */
  isOverHeadings: boolean;
  children?: ComponentChildren;
}

function choose({ editing, session }: Panel, change: PictureOptions): void {
  if (editing) editing.edit(change);
  else session.join.value = { ...session.join.value, ...change };
}

/** Where in the pipeline the step is, and the picture's own options. */
export function StageBar({ story, isOverHeadings, children }: Props) {
  const panel = usePanel();
  const { cast } = story;
  const isReduceSide = strategyOf(cast.options) === 'reduce-side';
  // Compare is about the rows, wherever they are made.
  const hasPipeline = !isOverHeadings && (isReduceSide || !cast.isComparison);
  return (
    <div class={isOverHeadings ? 'row stage-bar over-headings' : 'row stage-bar'}>
      {hasPipeline && <Pipeline story={story} />}
      {children}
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

function Pipeline({ story }: { story: Story }) {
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
