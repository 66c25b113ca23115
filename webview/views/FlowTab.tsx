import { t } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { flowScenes } from '../strategies';
import type { Story } from '../timeline/story';
import { Stage } from './Stage';

export function FlowTab({ story }: { story: Story }) {
  const { summary, groups } = story.cast;
  return (
    <>
      {!summary.whole && (
        <p class="note muted">
          <Icon name="info" />
          {t('showcaseNote', { count: groups.length, of: summary.groups })}
        </p>
      )}
      <Stage name={t('flow')} story={story} snug={{ width: 1060, height: 430 }} scenes={flowScenes} namesStations />
    </>
  );
}
