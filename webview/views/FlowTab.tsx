import { t } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { flowScenes } from '../strategies';
import type { Story } from '../timeline/story';
import { Stage } from './Stage';

export function FlowTab({ story }: { story: Story }) {
  const { summary, groups, isByKey, report } = story.cast;
  // The story that Groups told is about to be replaced.
  if (isByKey) return undefined;
  const counts = { count: new Set(groups.map(({ key }) => key)).size, of: summary.groups };
  return (
    <>
      {!summary.whole && (
        <p class="note muted">
          <Icon name="info" />
          {t(report?.held || report?.filter ? 'showcaseKeysNote' : 'showcaseNote', counts)}
        </p>
      )}
      <Stage name={t('flow')} story={story} snug={{ width: 1060, height: 430 }} scenes={flowScenes} namesStations />
    </>
  );
}
