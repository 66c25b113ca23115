import { withoutSign } from '../../../src/join/keys/keys';
import type { Group } from '../../../src/join/run/run';
import { t } from '../../../src/messages';
import { shorten } from '../../../src/messages/format';
import { PaneToggle } from '../../controls/PaneToggle';
import { usePanel, type Shown } from '../../state/panel';
import { PANES } from '../../state/panes';
import { groupScenes } from '../../strategies';
import { labelOf } from '../../timeline/cast';
import { groupInView, type Story } from '../../timeline/story';
import { goesByHash } from '../../timeline/ways';
import { CodePane } from '../CodePane';
import { Counters } from '../Counters';
import { GroupList } from './GroupList';
import { Notice } from '../Notices';
import { Stage } from '../Stage';
import { Pipeline, StageBar, StageOptions } from '../StageBar';

export function GroupsTab({ shown, story }: { shown: Shown; story: Story }) {
  const { player, presenting, panes, noGroupFits } = usePanel();
  const step = player.step.value!;
  const group = groupInView(story.cast, step);
  const stage = (
    <>
      <StageBar>
        <Pipeline story={story} />
        <StageOptions story={story} />
      </StageBar>
      <Stage name={t('groups')} story={story} snug={{ width: 440, height: 400 }} scenes={groupScenes} />
    </>
  );
  if (presenting.value) return stage;
  const onEmpty = (isEmpty: boolean): void => {
    if (isEmpty) player.pause();
    noGroupFits.value = isEmpty;
  };
  return (
    <div class="groups-tab">
      {panes.isOpen('list') && (
        <GroupList shown={shown} current={group.key} isAlone={story.cast.scope === 'single'} onEmpty={onEmpty} />
      )}
      <header class="group-heading">
        {!noGroupFits.value && <GroupTitle shown={shown} group={group} isHashed={goesByHash(story.cast, group)} />}
        <div class="row pane-toggles" role="group" aria-label={t('panes')}>
          {PANES.map((pane) => (
            <PaneToggle key={pane} pane={pane} />
          ))}
        </div>
      </header>
      <div class="group-detail">{noGroupFits.value ? <Notice icon="info" title={t('nothingOnStage')} /> : stage}</div>
      {!noGroupFits.value && panes.isOpen('code') && <CodePane shown={shown} step={step} />}
      {!noGroupFits.value && panes.isOpen('counters') && <Counters cast={story.cast} step={step} />}
    </div>
  );
}

interface TitleProps {
  shown: Shown;
  group: Group;
  /** It goes whole to the reducer that its hash picks. */
  isHashed: boolean;
}

function GroupTitle({ shown: { summary, options }, group, isHashed }: TitleProps) {
  const panel = usePanel();
  const { key, reducer } = group;
  const label = labelOf(summary, key);
  const showRows = (): void => {
    panel.view.rowFilter.value = { key };
    panel.openTab('result');
  };
  return (
    <>
      <h2 class="truncated">{label === undefined ? t('keylessTitle') : t('keyTitle', { key: shorten(label, 200) })}</h2>
      <div class="row group-place">
        <p class="muted truncated">
          {t(isHashed ? 'groupPlace' : 'keyPlace', { n: group.index + 1, of: summary.groups, reducer })}
          {isHashed &&
            label !== undefined &&
            summary.reducers > 1 &&
            t('becauseHash', { hash: withoutSign(group.hash), reducers: summary.reducers, reducer })}
        </p>
        <button class="link" onClick={() => panel.showGroup(key, 'receive', 'flow')}>
          {t('showInFlow')}
        </button>
        <button class="link" disabled={panel.quiz.isOn.value || group.rows[options.type] === 0} onClick={showRows}>
          {t('showRows')}
        </button>
      </div>
    </>
  );
}
