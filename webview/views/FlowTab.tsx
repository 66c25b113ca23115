import { useSignal, type Signal } from '@preact/signals';
import { t } from '../../src/messages';
import { StrategyMenu } from '../comparison/StrategyMenu';
import { Icon } from '../controls/Icon';
import { ReducerOffer } from '../controls/Reducers';
import { PictureSwitch } from '../overview/PictureSwitch';
import { WholeData } from '../overview/WholeData';
import { usePanel } from '../state/panel';
import { flowScenes } from '../strategies';
import type { Story } from '../timeline/story';
import { Stage } from './Stage';
import { Pipeline, StageBar, StageOptions } from './StageBar';
import { StrategyNotice } from './StrategyNotice';

/** Two pictures under one bar, which stays, and so keeps the focus, as they change places. */
export function FlowTab() {
  const panel = usePanel();
  const namesStations = useSignal(true);
  const [isWhole, obstacle, told] = [panel.wholeData.isOpen.value, panel.obstacle.value, panel.story.value];
  // The story of the tab just left may still be here, for the moment that the next takes to arrive.
  const story = isWhole || obstacle || told?.cast.isByKey || told?.cast.isComparison ? undefined : told;
  return (
    <>
      <StageBar>
        <PictureSwitch />
        {!panel.presenting.value && <StrategyMenu />}
        <ReducerOffer />
        {story && !namesStations.value && <Pipeline story={story} />}
        {story && <StageOptions story={story} />}
      </StageBar>
      {isWhole ? <WholeData /> : obstacle && <StrategyNotice obstacle={obstacle} />}
      {story && <Records story={story} namesStations={namesStations} />}
    </>
  );
}

function Records({ story, namesStations }: { story: Story; namesStations: Signal<boolean> }) {
  const { summary, groups, report } = story.cast;
  const counts = { count: new Set(groups.map(({ key }) => key)).size, of: summary.groups };
  return (
    <>
      <Stage
        name={t('flow')}
        story={story}
        snug={{ width: 1060, height: 430 }}
        scenes={flowScenes}
        namesStations={namesStations}
      />
      {!summary.whole && (
        <p class="note muted">
          <Icon name="info" />
          {t(report?.held || report?.filter ? 'showcaseKeysNote' : 'showcaseNote', counts)}
        </p>
      )}
    </>
  );
}
