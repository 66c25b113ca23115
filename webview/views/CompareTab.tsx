import { useCallback, useRef, useState } from 'preact/hooks';
import { strategyOf } from '../../src/join/strategies/strategies';
import { t } from '../../src/messages';
import { TextField } from '../controls/toolkit';
import { compareScenes } from '../scenes/compare';
import { usePanel } from '../state/panel';
import type { Scenes } from '../strategies/animation';
import type { Story } from '../timeline/story';
import { Stage } from './Stage';
import { Pipeline, StageBar, StageOptions } from './StageBar';

export function CompareTab({ story }: { story: Story }) {
  const { session, presenting } = usePanel();
  const { type } = session.join.value;
  const scenes = useCallback<Scenes>((cast, viewport) => compareScenes(cast, viewport, type), [type]);
  return (
    <>
      <StageBar>
        {/* Other strategies make the same rows in other places. */}
        {strategyOf(story.cast.options) === 'reduce-side' && <Pipeline story={story} />}
        {story.cast.scope === 'single' && !presenting.value && <GroupFinder />}
        <StageOptions story={story} />
      </StageBar>
      <Stage name={t('compare')} story={story} snug={{ width: 860, height: 380 }} scenes={scenes} />
    </>
  );
}

/** A large join is compared a group at a time. This brings on the first that a search finds. */
function GroupFinder() {
  const panel = usePanel();
  const [search, setSearch] = useState('');
  const [isMissing, setMissing] = useState(false);
  const latest = useRef('');
  const find = async (text: string): Promise<void> => {
    setSearch((latest.current = text));
    const { items } = await panel.run.groups({ search: text, order: 'reducer' }, { offset: 0, limit: 1 });
    if (latest.current !== text) return;
    setMissing(items.length === 0);
    if (items[0] && text.trim() !== '') panel.showGroup(items[0].key, 'receive');
  };
  return (
    <>
      <span class="muted truncated" role="alert">
        {isMissing && t('noGroupsFound')}
      </span>
      <TextField label={t('findKey')} value={search} onChange={(text) => void find(text).catch(panel.report)} />
    </>
  );
}
