import { withoutSign } from '../../src/join/keys';
import type { Group } from '../../src/join/run';
import { t } from '../../src/messages';
import { shorten } from '../../src/messages/format';
import { gridScenes, groupInView } from '../scenes/grid';
import { usePanel, type Shown } from '../state/panel';
import { labelOf } from '../timeline/cast';
import type { Story } from '../timeline/story';
import { CodePane, Counters } from './CodePane';
import { GroupList } from './GroupList';
import { Stage } from './Stage';

export function GroupsTab({ shown, story }: { shown: Shown; story: Story }) {
  const { player, presenting } = usePanel();
  const step = player.step.value!;
  const group = groupInView(story.cast, step);
  const stage = <Stage name={t('groups')} story={story} snug={{ width: 440, height: 400 }} scenes={gridScenes} />;
  if (presenting.value) return stage;
  return (
    <div class="groups-tab">
      <GroupList shown={shown} current={group.key} isAlone={story.cast.scope === 'single'} />
      <div class="group-detail">
        <GroupHeading shown={shown} group={group} />
        {stage}
      </div>
      <CodePane shown={shown} step={step} />
      <Counters shown={shown} step={step} />
    </div>
  );
}

function GroupHeading({ shown: { summary, options }, group }: { shown: Shown; group: Group }) {
  const panel = usePanel();
  const { key, reducer } = group;
  const label = labelOf(summary, key);
  const showRows = (): void => {
    panel.view.rowFilter.value = { key };
    panel.openTab('result');
  };
  return (
    <header class="group-heading">
      <div class="row">
        <h2 class="truncated">
          {label === undefined ? t('keylessTitle') : t('keyTitle', { key: shorten(label, 200) })}
        </h2>
        <button class="link" onClick={() => panel.showGroup(key, 'receive', 'flow')}>
          {t('showInFlow')}
        </button>
        <button class="link" disabled={panel.quiz.isOn.value || group.rows[options.type] === 0} onClick={showRows}>
          {t('showRows')}
        </button>
      </div>
      <p class="muted truncated">
        {t('groupPlace', { n: group.index + 1, of: summary.groups, reducer })}
        {label !== undefined &&
          summary.reducers > 1 &&
          t('becauseHash', { hash: withoutSign(group.hash), reducers: summary.reducers, reducer })}
      </p>
    </header>
  );
}
